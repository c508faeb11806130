import { type Assessment, planOf } from '../checks/assess';
import { silence } from '../plan/drift';
import type { Step } from '../plan/steps';
import { saveState } from '../session/save-state';
import type { Session } from '../session/session';

export interface DeployResult {
  stack: string;
  /** The release that is live now. Absent if plugins deploy every service. */
  release?: number;
  /** Whether anything that runs was changed. */
  changed: boolean;
  steps: Step[];
  /** URLs to open. */
  addresses: { service: string; url: string }[];
}

/** Ends a deploy or a rollback that has succeeded. With `lookAgain`, the last survey is out of date. */
export async function conclude(session: Session, assessment: Assessment, lookAgain: boolean): Promise<DeployResult> {
  if (lookAgain) {
    await Promise.all(
      session.places.all.map(async (place) => {
        place.observation = await place.target.observe().catch(() => ({ services: [] }));
      }),
    );
  }
  await saveState(session);
  for (const { name, observed } of session.standings) {
    if (observed?.silent?.length) session.warn(`"${name}": ${silence(observed.silent)}, so no address is given for it`);
  }
  const { stack, release, steps, changes } = planOf(session, assessment);
  const addresses = session.standings.flatMap(({ name, observed }) =>
    (observed?.addresses ?? []).map((url) => ({ service: name, url })),
  );
  return { stack, release, changed: changes, steps, addresses };
}
