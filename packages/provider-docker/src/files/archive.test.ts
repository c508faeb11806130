import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '@pctl/core/provider';
import { expect, test } from 'vitest';
import { ChangedError, entryItem, pack, textItem, unpack } from './archive';

const entry = { path: 'file', type: 'file' as const, mode: 0o644, size: 5, hash: sha256('first') };

test.for([
  ['edited', (path: string) => writeFileSync(path, 'other')],
  ['grown', (path: string) => writeFileSync(path, 'first and more')],
  ['cut short', (path: string) => writeFileSync(path, 'f')],
  ['made a link', (path: string) => symlinkSync('elsewhere', path)],
  ['deleted', () => undefined],
] as const)('an archive ends before its index if a file was %s since its digest', async ([, change], t) => {
  const root = mkdtempSync(join(tmpdir(), 'pctl-archive-'));
  t.onTestFinished(() => rmSync(root, { recursive: true }));
  change(join(root, 'file'));
  function* items() {
    yield entryItem(root, entry, 'file');
    yield textItem('index', '');
  }
  const chunks: Buffer[] = [];
  const read = async () => {
    for await (const chunk of pack(items())) chunks.push(chunk);
  };
  await expect(read()).rejects.toBeInstanceOf(ChangedError);
  expect(Buffer.concat(chunks).includes('index')).toBe(false);
});

test('a link keeps the destination that was digested', async (t) => {
  const root = mkdtempSync(join(tmpdir(), 'pctl-archive-'));
  t.onTestFinished(() => rmSync(root, { recursive: true }));
  symlinkSync('now', join(root, 'file'));
  const destinations = [];
  for await (const { header } of unpack(pack([entryItem(root, { ...entry, type: 'link', hash: 'then' }, 'file')])))
    destinations.push(header.linkname);
  expect(destinations).toEqual(['then']);
});
