import { type Problem, problemsError } from '../base/errors';
import { own } from '../base/json';
import { didYouMean } from '../base/suggest';
import type { LogsOptions } from '../commands/attach';
import type { DeployOptions } from '../commands/deploy';
import type { DestroyOptions } from '../commands/destroy';
import type { HistoryOptions } from '../commands/history';
import type { RenderOptions } from '../commands/inspect';
import type { RollbackOptions } from '../commands/rollback';
import type { RunOptions } from '../commands/run';
import type { TargetOptions } from './options';
import type { PluginCommand } from './plugins';
import type { LoadOptions } from './project';

type AnyOptions = LoadOptions &
  DeployOptions &
  DestroyOptions &
  HistoryOptions &
  Omit<RunOptions, 'release'> &
  Omit<LogsOptions, 'release'> &
  RenderOptions &
  RollbackOptions;

const [TEXT, LIST, OBJECT] = ['a string', 'a list', 'an object'] as const;
const [SWITCH, NUMBER, FUNCTION] = ['a boolean', 'a number', 'a function'] as const;

/** One table for all commands, since scripts pass the same object to several. */
const OPTIONS: Record<keyof AnyOptions, string> = {
  config: `${TEXT} or ${LIST}`,
  kind: TEXT,
  stack: OBJECT,
  name: TEXT,
  cwd: TEXT,
  env: OBJECT,
  vars: OBJECT,
  envFiles: LIST,
  profiles: LIST,
  environment: TEXT,
  target: OBJECT,
  providers: LIST,
  modules: OBJECT,
  confine: OBJECT,
  forget: LIST,
  lockTimeoutMs: NUMBER,
  signal: OBJECT,
  onEvent: FUNCTION,
  beforePlugins: FUNCTION,
  services: LIST,
  force: SWITCH,
  pull: SWITCH,
  build: SWITCH,
  removeOrphans: SWITCH,
  allowEmptyVolume: SWITCH,
  allowUnset: SWITCH,
  onConflict: TEXT,
  allowNew: SWITCH,
  allowPublicData: SWITCH,
  confirmNew: FUNCTION,
  confirmUndeployed: FUNCTION,
  metadata: OBJECT,
  failed: SWITCH,
  rollback: SWITCH,
  timeoutMs: NUMBER,
  release: `${NUMBER} or ${TEXT}`,
  volumes: SWITCH,
  confirm: FUNCTION,
  secrets: SWITCH,
  follow: SWITCH,
  tail: NUMBER,
  onLine: FUNCTION,
  service: TEXT,
  command: LIST,
  stdin: OBJECT,
  stdout: OBJECT,
  stderr: OBJECT,
  terminal: OBJECT,
};

const TARGET: Record<keyof TargetOptions, string> = { provider: TEXT, options: OBJECT, registry: TEXT };

/** The command line's flags, where an option of that name is not the way to say it. */
const SPELLINGS: Record<string, string> = {
  host: 'write target: { options: { host } }',
  sudo: 'write target: { options: { sudo } }',
  namespace: 'write target: { options: { namespace } }',
  provider: 'write target: { provider }',
  registry: 'write target: { registry }',
  file: 'name it with config',
  files: 'name them with config',
  env: 'name an environment with environment',
  dryRun: 'plan says what a deploy would do',
};

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return LIST;
  return typeof value === 'object' ? OBJECT : `a ${typeof value}`;
}

function problemsOf(given: object, table: Record<string, string>, prefix = ''): Problem[] {
  return Object.entries(given).flatMap(([key, value]) => {
    const [expected, spelling] = [own(table, key), own(SPELLINGS, key)];
    if (value === undefined || value === null || expected?.includes(kindOf(value))) return [];
    const fault = expected ? `Expected ${expected}, received ${kindOf(value)}` : 'Unknown option';
    const advice = spelling ? `; ${spelling}` : expected ? '' : didYouMean(key, Object.keys(table));
    return { path: prefix + key, message: fault + advice };
  });
}

function findProblems(
  options: LoadOptions & { service?: string; onConflict?: unknown },
  command?: PluginCommand,
): Problem[] {
  // A string that a command has spread is its characters, by number.
  if (typeof options !== 'object' || '0' in options)
    return [{ message: 'Expected an object, such as { config: "compose.yaml" }' }];
  const { target, service, services } = options;
  const problems = problemsOf(options, OPTIONS);
  if (target && kindOf(target) === OBJECT) problems.push(...problemsOf(target, TARGET, 'target.'));
  if (typeof options.onConflict === 'string' && !['local', 'target'].includes(options.onConflict))
    problems.push({ path: 'onConflict', message: 'Expected local or target' });
  if (command === 'destroy' && (service || services?.length))
    problems.push({ message: 'destroy removes the whole stack, and takes no services' });
  else if (command && service) problems.push({ path: 'service', message: 'Unknown option; did you mean "services"?' });
  return problems;
}

/** No compiler checks a script in JavaScript, and an option that is passed over means another stack or target. */
export function checkOptions(options: LoadOptions, command?: PluginCommand): void {
  const problems = findProblems(options, command);
  if (problems.length > 0) throw problemsError('The options are not valid:', problems);
}
