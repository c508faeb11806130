import { type FlagName, GENERAL_FLAGS, STACK_FLAGS, TARGET_FLAGS } from './flags';

export interface Command {
  summary: string;
  /** What follows the command's name, as the help shows it: one word at most, unless it is `SERVICES`. */
  operands?: string;
  /** Takes another program's command line after `--`. */
  passesOn?: boolean;
  /** Changes what runs, so that an interruption must wait until it has tidied up. */
  changes?: boolean;
  /** Which of the shared flags it takes. Default: those for the stack and those for the target. */
  shared?: FlagName[];
  flags: FlagName[];
  examples: string[];
}

export const SERVICES = '[SERVICE...]';
const TEMPLATE = { operands: 'NAME', shared: ['name', 'var', 'env-file', ...TARGET_FLAGS] as FlagName[] };
const OVERRIDES: FlagName[] = ['remove-orphans', 'allow-empty-volume', 'allow-unset', 'on-conflict', 'allow-new'];
const CHOICES: FlagName[] = ['pull', 'build', 'force', ...OVERRIDES];
const WAITS: FlagName[] = ['timeout', 'lock-timeout'];

const commands = {
  deploy: {
    summary: 'Bring the target to what the file says, all or nothing',
    operands: SERVICES,
    changes: true,
    flags: [...CHOICES, 'no-rollback', ...WAITS, 'json'],
    examples: ['deploy', 'deploy web --force', 'deploy --host deploy@example.com -c compose.yaml -c compose.prod.yaml'],
  },
  plan: {
    summary: 'Say what a deploy would do, and why',
    operands: SERVICES,
    flags: ['exit-code', ...CHOICES, 'json'],
    examples: ['plan', 'plan --env production --exit-code'],
  },
  status: {
    summary: 'Show what runs, and how it has drifted',
    flags: ['json'],
    examples: ['status', 'status --host deploy@example.com --json'],
  },
  logs: {
    summary: 'Print what the services have written',
    operands: SERVICES,
    flags: ['follow', 'tail', 'release', 'json'],
    examples: ['logs', 'logs -f --tail 20 web worker', 'logs --release failed'],
  },
  exec: {
    summary: 'Run a command in a running service',
    operands: 'SERVICE -- COMMAND...',
    passesOn: true,
    flags: [],
    examples: ['exec web -- sh', 'exec db -- pg_dump shop'],
  },
  run: {
    summary: 'Run a command in a fresh instance of a service',
    operands: 'SERVICE [-- COMMAND...]',
    passesOn: true,
    changes: true,
    flags: ['release', 'yes'],
    examples: ['run web -- npm run migrate', 'run backup', 'run migrate --release failed -- npm run migrate:down'],
  },
  history: {
    summary: 'List the kept releases, and the deploys that failed',
    flags: ['failed', 'json'],
    examples: ['history'],
  },
  rollback: {
    summary: 'Bring back an earlier release',
    operands: '[RELEASE]',
    changes: true,
    flags: ['allow-empty-volume', ...WAITS, 'json'],
    examples: ['rollback', 'rollback 12'],
  },
  restart: {
    summary: 'Restart services, and wait until they are ready',
    operands: SERVICES,
    changes: true,
    flags: [...WAITS, 'json'],
    examples: ['restart web'],
  },
  stop: {
    summary: 'Stop services and keep them',
    operands: SERVICES,
    changes: true,
    flags: ['lock-timeout', 'json'],
    examples: ['stop', 'stop worker'],
  },
  start: {
    summary: 'Start stopped services',
    operands: SERVICES,
    changes: true,
    flags: [...WAITS, 'json'],
    examples: ['start', 'start worker'],
  },
  destroy: {
    summary: 'Remove the stack, and keep its volumes',
    changes: true,
    flags: ['volumes', 'yes', 'lock-timeout', 'json'],
    examples: ['destroy', 'destroy --volumes --yes'],
  },
  validate: {
    summary: 'Check the file, without contacting a target',
    flags: ['json'],
    examples: ['validate', 'validate --provider kubernetes'],
  },
  render: {
    summary: 'Print the Kubernetes manifests',
    flags: ['show-secrets', 'json'],
    examples: ['render --provider kubernetes --option namespace=shop'],
  },
  init: {
    summary: 'Write a first pctl.yaml for this folder',
    shared: [],
    flags: ['name', 'json'],
    examples: ['init', 'init --name shop'],
  },
  'compose validate': {
    summary: 'Check a Compose file, and list its services',
    operands: '[FILE]',
    flags: ['app-name', 'json'],
    examples: ['compose validate docker-compose.yml'],
  },
  'compose deploy': {
    summary: 'Deploy a Compose file',
    operands: '[FILE]',
    changes: true,
    flags: ['app-name', ...CHOICES, 'no-rollback', ...WAITS, 'json'],
    examples: ['compose deploy docker-compose.yml --app-name shop --var TAG=1.4'],
  },
  'compose config': {
    summary: 'Print the resolved Compose file, as Docker Compose does',
    operands: '[FILE]',
    shared: STACK_FLAGS,
    flags: ['format', 'app-name', 'json'],
    examples: ['compose config', 'compose config docker-compose.yml --format json'],
  },
  'template list': { summary: 'List the templates', shared: [], flags: ['json'], examples: ['template list'] },
  'template show': {
    summary: 'Describe a template and its variables',
    ...TEMPLATE,
    shared: [],
    flags: ['source', 'json'],
    examples: ['template show postgres', 'template show redis --source'],
  },
  'template plan': {
    summary: 'Say what deploying a template would do',
    ...TEMPLATE,
    flags: ['app-name', 'pull', 'force', 'allow-empty-volume', 'allow-new', 'json'],
    examples: ['template plan redis --app-name cache --var MAX_MEMORY=1gb'],
  },
  'template deploy': {
    summary: 'Deploy a template, or a template file of your own',
    ...TEMPLATE,
    changes: true,
    flags: ['app-name', 'pull', 'force', 'allow-empty-volume', 'allow-new', 'no-rollback', ...WAITS, 'json'],
    examples: ['template deploy redis --app-name cache', 'template deploy ./shop.yaml --var OWNER=ada'],
  },
  'template values': {
    summary: "Print the variables of a template's app, secrets included",
    ...TEMPLATE,
    flags: ['app-name', 'json'],
    examples: ['template values redis --app-name cache'],
  },
  serve: {
    summary: 'Run the HTTP API, git push and the dashboard',
    changes: true,
    shared: TARGET_FLAGS.filter((flag) => flag !== 'forget-target'),
    flags: ['port', 'listen', 'data-dir', 'domain', 'allow-privileged', 'json'],
    examples: ['serve', 'serve --data-dir /var/lib/pctl --host deploy@example.com --domain apps.example.com'],
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof commands;

export const COMMANDS: Record<CommandName, Command> = commands;

export function isCommand(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name);
}

export function flagsOf(name: CommandName): FlagName[] {
  const { flags, shared = [...STACK_FLAGS, ...TARGET_FLAGS] } = COMMANDS[name];
  return [...flags, ...shared, ...GENERAL_FLAGS];
}

export function usageOf(name: CommandName): string {
  return `${name} ${COMMANDS[name].operands ?? ''}`.trim();
}
