import type { Revision } from '../contract/revision';

/** A `job` is declared as one. A `one-off` is not, but was seen to run to its end. A `service` keeps running. */
export type WorkloadKind = 'service' | 'job' | 'one-off';

type Workload = Pick<Revision, 'service' | 'finished'>;

export function kindOf({ service, finished }: Workload): WorkloadKind {
  if (service.job) return 'job';
  return finished ? 'one-off' : 'service';
}

/** Whether it is right for it to have no instance running. */
export function runsOnce(workload: Workload | undefined): boolean {
  return workload !== undefined && kindOf(workload) !== 'service';
}
