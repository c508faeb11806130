import { allEnded, limiter } from '../base/concurrency';
import type { Image } from '../contract/revision';
import type { LocalService } from '../inputs/local-service';
import type { Snapshot } from '../inputs/snapshot';
import { type Move, servicesByPlace } from '../plan/planner';
import { imagesOf } from '../session/connections';
import type { DesiredStack } from '../session/desired-stack';
import type { Using } from '../session/session';
import { childOf } from '../session/signals';
import { Snapshots } from './builds';
import { assertMountsUnchanged } from './live-mounts';

const BUILDS_AT_ONCE = 4;

/** Gets every image and file onto its target, and touches nothing that runs. */
export async function deliver(
  { project, reporter, signal }: Using<'project' | 'reporter' | 'signal'>,
  desired: DesiredStack,
  moves: Move[],
): Promise<void> {
  const abort = childOf(signal);
  const services = servicesByPlace(moves);
  const isNeeded = ({ name, action, goal, standing }: Move): boolean =>
    goal !== undefined && desired.services.has(name) && (action !== 'none' || !standing?.recorded);
  const needed = new Map(moves.filter(isNeeded).map((move) => [move.name, move]));
  const building = limiter(BUILDS_AT_ONCE);
  const deliveries = new Map<string, Promise<Image | undefined>>();
  const snapshots = new Snapshots(desired.services, {
    dir: project.source.dir,
    env: project.env,
    signal: abort.signal,
  });

  async function provide(local: LocalService, move: Move, snapshot?: Snapshot): Promise<Image> {
    const connection = desired.connectionOf(move.name);
    const work = reporter.work(connection, move.name, abort.signal);
    const found = desired.images.get(move.name);
    // The copy comes before any wait, so that the user can go on editing.
    if (local.build && !found && !snapshot)
      return snapshots.use(local.build, work, (copy) => provide(local, move, copy));
    const bases = await Promise.all(local.bases.map(async (base) => [base, await once(base)]));
    const context = {
      ...work,
      image: found,
      previous: move.standing?.recorded,
      bases: Object.fromEntries(bases),
      pull: desired.wantsPull(local),
      rebuild: desired.mustBuild(local),
      services: services.get(connection.key) ?? [],
    };
    async function run(): Promise<Image> {
      abort.signal.throwIfAborted();
      const service = snapshot ? snapshots.desiredFrom(local, snapshot) : local;
      const image = await imagesOf(connection).provide(service, context);
      await connection.target.prepare?.(service, image, context);
      return image;
    }
    return local.build ? building(run) : run();
  }

  async function deliverOne(name: string): Promise<Image | undefined> {
    const [move, local] = [needed.get(name), desired.services.get(name)];
    try {
      if (move && local) desired.images.set(name, await provide(local, move));
    } catch (error) {
      if (!abort.signal.aborted) reporter.outcome(desired.connectionOf(name), name, 'failed');
      abort.abort(error);
      throw abort.signal.reason;
    }
    return desired.images.get(name);
  }

  function once(name: string): Promise<Image | undefined> {
    const delivery = deliveries.get(name) ?? deliverOne(name);
    deliveries.set(name, delivery);
    return delivery;
  }

  await allEnded([...needed.keys()].map(once));
  const onThisMachine = [...needed.keys()].filter((name) => desired.connectionOf(name).target.local);
  await assertMountsUnchanged(
    project,
    onThisMachine.flatMap((name) => desired.services.get(name) ?? []),
  );
}
