import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, root, run, say } from './run.mjs';

const { packageManager, engines } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const QUIET = { TURBO_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', npm_config_update_notifier: 'false' };

/** Through npx, which needs nothing installed and puts pnpm on the PATH, where turbo looks for it. */
export function pnpm(args, { cwd, env, quiet } = {}) {
  return run(['npx', '--yes', packageManager, ...args], { cwd, env: { ...QUIET, ...env }, quiet });
}

export async function install(cwd = root) {
  const least = engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0)
    throw new Failure(`Building pctl needs Node ${least} or later, and this is ${process.versions.node}`);
  say('Installing');
  await pnpm(['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false'], { cwd });
}

export async function build(args = [], { cwd, env } = {}) {
  say('Building');
  await pnpm(['run', 'build', '--output-logs=errors-only', ...args], { cwd, env, quiet: true });
}

/** Enough to run pctl, with no declarations. */
export function buildCli(cwd = root) {
  return build(['--filter=@pctl/cli'], { cwd, env: { PCTL_SKIP_TYPES: '1' } });
}
