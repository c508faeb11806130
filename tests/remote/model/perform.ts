import { createInterface } from 'node:readline';
import { launch } from '../../support/shell';
import { filesOf } from './files';
import type { Scene } from './observe';
import type { Interruption, Prune, Step } from './steps';

interface Ending {
  exit: number | null;
  output: string;
}

type Running = ReturnType<typeof launch>;

/** The step as a user would type it. `live` is the number of the live release. */
export function wordsOf(step: Step, live: number): string[] {
  switch (step.kind) {
    case 'deploy':
      return ['deploy', '--remove-orphans', step.noRollback && '--no-rollback', step.consent].filter(Boolean);
    case 'rollback':
      // With too few releases to go that far back, it names one that is yet to come.
      return step.back ? ['rollback', String(live > step.back ? live - step.back : live + 1)] : ['rollback'];
    case 'prune':
      return ['docker', step.what, 'prune', ...step.flags];
    default:
      return 'service' in step && step.service ? [step.kind, step.service] : [step.kind];
  }
}

function strike({ server }: Scene, by: Interruption['by'], pctl: Running) {
  if (by === 'reboot') return server.reboot();
  if (by === 'engine restart') return server.restartEngine();
  return pctl.child.kill(by === 'kill -9' ? 'SIGKILL' : 'SIGINT');
}

/** Counts what the engine does for the run, less its polling, and strikes unless the run ends first. */
async function interrupt(scene: Scene, pctl: Running, { by, atEvent }: Interruption, since: Date) {
  const flags = ['--since', since.toISOString(), '--format', '{{.Action}}'];
  const events = launch('docker', ['--host', scene.server.dockerHost, 'events', ...flags]);
  pctl.ended.finally(() => events.child.kill());
  let count = 0;
  for await (const action of createInterface(events.child.stdout)) {
    if (/^(exec_|archive-path|mount|unmount)/.test(action) || ++count < atEvent) continue;
    events.child.kill();
    return strike(scene, by, pctl);
  }
}

async function prune({ server }: Scene, { what, flags }: Prune): Promise<string> {
  // Since Docker 23, it takes --all to prune named volumes, and `system prune` never does.
  const isNew = (await server.engine.version()) >= 23;
  const named = () => server.engine.docker('volume', 'prune', '--force', ...(isNew ? ['--all'] : []));
  if (what === 'volume') return named();
  const output = await server.engine.docker(what, 'prune', '--force', ...flags);
  return isNew && flags.includes('--volumes') ? `${output}\n${await named()}` : output;
}

/** Takes the step, on the real server. */
export async function perform(scene: Scene, step: Step, live: number): Promise<Ending> {
  const { project, server } = scene;
  if (step.kind === 'prune') return { exit: 0, output: await prune(scene, step) };
  if (step.kind === 'reboot' || step.kind === 'engine restart') {
    await (step.kind === 'reboot' ? server.reboot() : server.restartEngine());
    return { exit: 0, output: '' };
  }
  if (step.kind === 'deploy') project.write(filesOf(step.file, project.name));
  const since = new Date();
  const pctl = project.start([...wordsOf(step, live), '--host', server.host]);
  if ('interruption' in step && step.interruption) await interrupt(scene, pctl, step.interruption, since);
  const { code, all } = await pctl.ended;
  return { exit: code, output: all };
}
