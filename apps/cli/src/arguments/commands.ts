import { type FlagName, GENERAL_FLAGS, STACK_FLAGS, TARGET_FLAGS } from './flags';

export interface Command {
  summary: string;
  /** What follows the command's name, as the help shows it. */
  operands?: string;
  /** The most words that may follow it. */
  most: number;
  /** Takes another program's command line after `--`. */
  passesOn?: boolean;
  /** Changes what runs, so that an interruption must wait until it has tidied up. */
  changes?: boolean;
  /** Which of the shared flags it takes. Default: those for the stack and those for the target. */
  shared?: FlagName[];
  flags: FlagName[];
  examples: string[];
}

const SERVICES = { operands: '[SERVICE...]', most: Number.POSITIVE_INFINITY };
const FILE = { operands: '[FILE]', most: 1 };
const TEMPLATE = { operands: 'NAME', most: 1, shared: ['name', 'var', 'env-file', ...TARGET_FLAGS] as FlagName[] };
const CHOICES: FlagName[] = [
  'pull',
  'build',
  'force',
  'remove-orphans',
  'allow-empty-volume',
  'allow-unset',
  'on-conflict',
  'allow-new',
];
const WAITS: FlagName[] = ['timeout', 'lock-timeout'];

const commands = {
  deploy: {
    summary: 'Bring the target to what the file says, all or nothing',
    ...SERVICES,
    changes: true,
    flags: [...CHOICES, 'no-rollback', ...WAITS, 'json'],
    examples: ['deploy', 'deploy web --force', 'deploy --host deploy@example.com -c compose.yaml -c compose.prod.yaml'],
  },
  plan: {
    summary: 'Say what a deploy would do, and why',
    ...SERVICES,
    flags: ['exit-code', ...CHOICES, 'json'],
    examples: ['plan', 'plan --env production --exit-code'],
  },
  status: {
    summary: 'Show what runs, and how it has drifted',
    most: 0,
    flags: ['json'],
    examples: ['status', 'status --host deploy@example.com --json'],
  },
  logs: {
    summary: 'Print what the services have written',
    ...SERVICES,
    flags: ['follow', 'tail', 'release', 'json'],
    examples: ['logs', 'logs -f --tail 20 web worker', 'logs --release failed'],
  },
  exec: {
    summary: 'Run a command in a running service',
    operands: 'SERVICE -- COMMAND...',
    most: 1,
    passesOn: true,
    flags: [],
    examples: ['exec web -- sh', 'exec db -- pg_dump shop'],
  },
  run: {
    summary: 'Run a command in a fresh instance of a service',
    operands: 'SERVICE [-- COMMAND...]',
    most: 1,
    passesOn: true,
    changes: true,
    flags: ['release', 'yes'],
    examples: ['run web -- npm run migrate', 'run backup', 'run migrate --release failed -- npm run migrate:down'],
  },
  history: {
    summary: 'List the kept releases, and the deploys that failed',
    most: 0,
    flags: ['failed', 'json'],
    examples: ['history'],
  },
  rollback: {
    summary: 'Bring back an earlier release',
    operands: '[RELEASE]',
    most: 1,
    changes: true,
    flags: ['allow-empty-volume', ...WAITS, 'json'],
    examples: ['rollback', 'rollback 12'],
  },
  restart: {
    summary: 'Restart services, and wait until they are ready',
    ...SERVICES,
    changes: true,
    flags: [...WAITS, 'json'],
    examples: ['restart web'],
  },
  stop: {
    summary: 'Stop services and keep them',
    ...SERVICES,
    changes: true,
    flags: ['lock-timeout', 'json'],
    examples: ['stop', 'stop worker'],
  },
  start: {
    summary: 'Start stopped services',
    ...SERVICES,
    changes: true,
    flags: [...WAITS, 'json'],
    examples: ['start', 'start worker'],
  },
  destroy: {
    summary: 'Remove the stack, and keep its volumes',
    most: 0,
    changes: true,
    flags: ['volumes', 'yes', 'lock-timeout', 'json'],
    examples: ['destroy', 'destroy --volumes --yes'],
  },
  validate: {
    summary: 'Check the file, without contacting a target',
    most: 0,
    flags: ['json'],
    examples: ['validate', 'validate --provider kubernetes'],
  },
  render: {
    summary: 'Print the Kubernetes manifests',
    most: 0,
    flags: ['show-secrets', 'json'],
    examples: ['render --provider kubernetes --option namespace=shop'],
  },
  init: {
    summary: 'Write a first pctl.yaml for this folder',
    most: 0,
    shared: [],
    flags: ['name', 'json'],
    examples: ['init', 'init --name shop'],
  },
  'compose validate': {
    summary: 'Check a Compose file, and list its services',
    ...FILE,
    flags: ['app-name', 'json'],
    examples: ['compose validate docker-compose.yml'],
  },
  'compose deploy': {
    summary: 'Deploy a Compose file',
    ...FILE,
    changes: true,
    flags: ['app-name', ...CHOICES, 'no-rollback', ...WAITS, 'json'],
    examples: ['compose deploy docker-compose.yml --app-name shop --var TAG=1.4'],
  },
  'compose config': {
    summary: 'Print the resolved Compose file, as Docker Compose does',
    ...FILE,
    shared: STACK_FLAGS,
    flags: ['format', 'app-name', 'json'],
    examples: ['compose config', 'compose config docker-compose.yml --format json'],
  },
  'template list': { summary: 'List the templates', most: 0, shared: [], flags: ['json'], examples: ['template list'] },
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
    most: 0,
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
