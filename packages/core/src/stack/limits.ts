import type { PathProblem } from './issues';
import { countPorts } from './ports';
import type { Stack, StackService } from './schema';

function portsIn(entries: (string | number)[] = []): number {
  return entries.reduce<number>((sum, entry) => sum + countPorts(entry), 0);
}

/** What a short file can ask for by the million. One range of every port there is must fit. */
const TOTALS: { path: string[]; what: string; most: number; countIn(service: StackService): number }[] = [
  { path: ['ports'], what: 'published ports', most: 65_535, countIn: ({ ports }) => portsIn(ports) },
  { path: ['expose'], what: 'exposed ports', most: 65_535, countIn: ({ expose }) => portsIn(expose) },
  {
    path: ['scale', 'replica'],
    what: 'replicas',
    most: 10_000,
    countIn: ({ scale }) => Math.max(...[scale.replica].flat()),
  },
];

export function checkTotals({ services }: Stack): PathProblem[] {
  return TOTALS.flatMap(({ path, what, most, countIn }) => {
    let total = 0;
    for (const [name, service] of Object.entries(services)) {
      total += countIn(service);
      if (total > most) return { path: ['services', name, ...path], message: `A stack has at most ${most} ${what}` };
    }
    return [];
  });
}
