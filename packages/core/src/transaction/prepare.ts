import { allEnded, limiter } from '../base/concurrency';
import { servicesByPlace } from '../checks/assess';
import type { Image } from '../contract/revision';
import type { Input } from '../inputs/read-inputs';
import type { Snapshot } from '../inputs/snapshot';
import type { Move } from '../plan/planner';
import { imagesOf } from '../session/connections';
import type { Intent } from '../session/desired-stack';
import { childOf, type Session } from '../session/session';
import { Snapshots } from './builds';
import { assertMountsUnchanged } from './live-mounts';

const BUILDS_AT_ONCE = 4;

/** Gets every image and file onto its target, before anything that runs is touched. */
export async function prepare(session: Session, intent: Intent, moves: Move[]): Promise<void> {
  const abort = childOf(session.signal);
  const services = servicesByPlace(moves);
  const needed = new Map(
    moves
      .filter(
        ({ name, action, goal, standing }) =>
          goal && intent.inputs.has(name) && (action !== 'none' || !standing?.recorded),
      )
      .map((move) => [move.name, move]),
  );
  const building = limiter(BUILDS_AT_ONCE);
  const started = new Map<string, Promise<Image | undefined>>();
  const { source, env } = session.project;
  const snapshots = new Snapshots(intent.inputs, { dir: source.dir, env, signal: abort.signal });

  async function provide(input: Input, move: Move, snapshot?: Snapshot): Promise<Image> {
    const place = intent.placeOf(move.name);
    const work = session.work(place, move.name, abort.signal);
    const image = intent.imageOf(move.name);
    // The copy comes before any wait, so that the user can go on editing.
    if (input.build && !image && !snapshot)
      return snapshots.use(input.build, work, (copy) => provide(input, move, copy));
    const bases = await Promise.all(input.bases.map(async (base) => [base, await once(base)]));
    const run = async (): Promise<Image> => {
      abort.signal.throwIfAborted();
      const desired = snapshot ? snapshots.wantedFrom(input, snapshot) : input;
      const context = {
        ...work,
        image,
        previous: move.standing?.recorded,
        bases: Object.fromEntries(bases),
        pull: intent.wantsPull(input),
        rebuild: intent.mustBuild(input),
        services: services.get(place.key) ?? [],
      };
      const provided = await imagesOf(place).provide(desired, context);
      await place.target.prepare?.(desired, provided, context);
      return provided;
    };
    return input.build ? building(run) : run();
  }

  async function prepareOne(name: string): Promise<Image | undefined> {
    const [move, input] = [needed.get(name), intent.inputs.get(name)];
    if (!move || !input) return intent.imageOf(name);
    try {
      intent.setImage(name, await provide(input, move));
    } catch (error) {
      if (!abort.signal.aborted)
        session.emit({ type: 'service', outcome: 'failed', ...session.refTo(intent.placeOf(name), name) });
      abort.abort(error);
      throw abort.signal.reason;
    }
    return intent.imageOf(name);
  }

  function once(name: string): Promise<Image | undefined> {
    const result = started.get(name) ?? prepareOne(name);
    started.set(name, result);
    return result;
  }

  await allEnded([...needed.keys()].map(once));
  const local = [...needed.keys()].filter((name) => intent.placeOf(name).target.local);
  await assertMountsUnchanged(
    session.project,
    local.flatMap((name) => intent.inputs.get(name) ?? []),
  );
}
