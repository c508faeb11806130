/** Keeps what `make` gives until the time that it names. Callers share one attempt, and a failure is not kept. */
export function renewed<Value>(make: () => Promise<[value: Value, until: number]>): () => Promise<Value> {
  let current: Promise<Value> | undefined;
  let goodUntil = 0;
  return () => {
    if (current && Date.now() < goodUntil) return current;
    goodUntil = Number.POSITIVE_INFINITY;
    current = make().then(
      ([value, until]) => {
        goodUntil = until;
        return value;
      },
      (error: unknown) => {
        goodUntil = 0;
        throw error;
      },
    );
    return current;
  };
}
