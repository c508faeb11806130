import pLimit from 'p-limit';

export type Limiter = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs at most `size` tasks at once, in the order given. */
export const limiter: (size: number) => Limiter = pLimit;

/** Like `Promise.all`, but nothing is still at work when it throws, so that a revert starts from a still target. */
export async function allEnded<Result>(tasks: Iterable<Promise<Result>>): Promise<Result[]> {
  const failures: unknown[] = [];
  const results = await Promise.all(
    [...tasks].map((task) => task.catch((error: unknown) => void failures.push(error))),
  );
  if (failures.length > 0) throw failures[0];
  return results as Result[];
}

/** Waits for a task whose outcome does not matter, such as a goodbye, but no longer than `ms`. */
export function endedOrLate(task: Promise<unknown>, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    const end = (): void => {
      clearTimeout(timer);
      resolve();
    };
    task.then(end, end);
  });
}

/** Shares one result among all calls with the same key. A failure is not remembered. */
export function memoized<Result>(): (key: string, make: () => Promise<Result>) => Promise<Result> {
  const results = new Map<string, Promise<Result>>();
  return (key, make) => {
    const known = results.get(key);
    if (known) return known;
    const result = make();
    results.set(key, result);
    result.catch(() => results.delete(key));
    return result;
  };
}

/** Stops waiting when the signal aborts. The task itself goes on. */
export function unlessAborted<Result>(task: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    task.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
