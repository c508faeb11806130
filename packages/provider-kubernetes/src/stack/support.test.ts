import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { groupBy } from '@pctl/core/provider';
import { expect, test } from 'vitest';
import { support } from './support';

const LEVELS = { honoured: 'Honoured', warned: 'Left out, with a warning', refused: 'Refused' };

/** As the formatter lays it out. */
function table([headings, ...rows]: string[][]) {
  const widths = headings.map((_, column) => Math.max(...[headings, ...rows].map((row) => row[column].length)));
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

test('docs/kubernetes.md says what becomes of every setting', async () => {
  const page = fileURLToPath(new URL('../../../../docs/kubernetes.md', import.meta.url));
  const [written] = /^.*<!-- The rest is generated.*?-->/s.exec(readFileSync(page, 'utf8'));
  const tables = Object.entries(LEVELS).map(([level, heading]) => {
    const settings = Object.entries(support).filter(([, each]) => each.level === level);
    const rows = [...groupBy(settings, ([, { note = 'As on Docker' }]) => note)].map(([note, same]) => [
      same.map(([name]) => `\`${name}\``).join(', '),
      note[0].toUpperCase() + note.slice(1),
    ]);
    return `### ${heading}\n\n${table([['Setting', 'Note'], ...rows])}`;
  });
  await expect(`${[written, ...tables].join('\n\n')}\n`).toMatchFileSnapshot(page);
});
