import { createHash } from 'node:crypto';

export type Random = ReturnType<typeof seeded>;

/** Chance that one seed repeats on every machine. */
export function seeded(seed: number) {
  let draws = 0;
  const fraction = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    chance: (probability: number) => fraction() < probability,
    pick: <Item>(items: readonly Item[]): Item => items[between(0, items.length - 1)],
    /** Deals every card once before any comes again, so that a short run meets most of them. */
    deck<Card>(cards: readonly Card[]): () => Card {
      const left: Card[] = [];
      return () => {
        if (left.length === 0) left.push(...cards);
        return left.splice(between(0, left.length - 1), 1)[0];
      };
    },
  };
}
