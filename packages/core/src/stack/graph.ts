export interface Ordering {
  /** Each name after those that it needs, and otherwise as given. */
  order: string[];
  /** One cycle, as `a, b, a`, for each group of names that is caught in any. */
  cycles: string[][];
}

/** Needs that are not among the keys are passed over. Iterative, since a chain may be thousands long. */
export function sortByNeeds(needs: ReadonlyMap<string, readonly string[]>): Ordering {
  const order = new Set<string>();
  const cycles: string[][] = [];
  for (const start of needs.keys()) {
    if (order.has(start)) continue;
    let cycle: string[] | undefined;
    const trail = [{ name: start, next: 0 }];
    const open = new Set([start]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const need = needs.get(top.name)?.[top.next++];
      if (need === undefined) {
        order.add(top.name);
        open.delete(top.name);
        trail.pop();
      } else if (open.has(need)) {
        cycle ??= [...[...open].slice([...open].indexOf(need)), need];
      } else if (needs.has(need) && !order.has(need)) {
        trail.push({ name: need, next: 0 });
        open.add(need);
      }
    }
    if (cycle) cycles.push(cycle);
  }
  return { order: [...order], cycles };
}
