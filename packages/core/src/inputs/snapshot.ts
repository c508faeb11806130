import * as fs from 'node:fs';
import { copyFile, cp } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { messageOf, PctlError } from '../errors';
import { sha256 } from '../json';
import type { Build } from '../stack/build';
import { type BuildContext, type ContextEntry, headOf, type Repository } from './build-context';
import type { BuildInputs } from './build-inputs';
import type { Checkout } from './git';
import { hashFile, READ_AT_ONCE } from './hash-cache';

const ENTRIES_PER_TURN = 200;

/** A copy of a build's files that nobody else writes to. */
export interface Snapshot {
  /** The settings that make a build read the copy. */
  paths: Pick<Build, 'context' | 'dockerfile' | 'contexts'>;
  /** What it holds. That differs from what was read before only in files that programs write to. */
  inputs: BuildInputs;
}

function changed(path: string, { dir }: Checkout): PctlError {
  const message = `${relative(dir, path)} has changed since this run read it, so it was not built; run the command again. If a program keeps writing to it, add it to .dockerignore`;
  return new PctlError('failed', message);
}

/** Copies the first bytes of a file, and gives their hash. So a log that has only grown is copied as it was. */
async function copyStart(from: string, to: string, size: number): Promise<string> {
  if (size <= READ_AT_ONCE) {
    const bytes = fs.readFileSync(from).subarray(0, size);
    fs.writeFileSync(to, bytes);
    return sha256(bytes);
  }
  await copyFile(from, to, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(to, 0o600);
  if (fs.statSync(to).size > size) fs.truncateSync(to, size);
  return hashFile(to, size);
}

/** Gives the entry as it was copied, or nothing if the file is gone. */
async function copyEntry(from: string, to: string, entry: ContextEntry): Promise<ContextEntry | undefined> {
  if (entry.type === 'folder') fs.mkdirSync(to, { recursive: true });
  if (entry.type === 'link') fs.symlinkSync(entry.hash, to);
  if (entry.type !== 'file') return entry;
  const stats = fs.lstatSync(from, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const size = entry.volatile ? stats.size : entry.size;
  const hash = await copyStart(from, to, size);
  // BuildKit reuses what it was sent before if size and time agree, so the fraction of the second follows the bytes.
  const time =
    Math.max(0, Math.floor(stats.mtimeMs / 1000)) + ((Number.parseInt(hash.slice(0, 8), 16) % 1e6) + 0.5) / 1e6;
  fs.utimesSync(to, time, time);
  fs.chmodSync(to, entry.mode);
  return { ...entry, size, hash };
}

async function copyRepository(context: BuildContext, { path, head }: Repository, to: string, checkout: Checkout) {
  const from = join(context.root, path);
  const filter = (source: string): boolean => {
    const verdict = context.ignore(relative(context.root, source).replaceAll(sep, '/'));
    const stats = fs.lstatSync(source, { throwIfNoEntry: false });
    checkout.signal?.throwIfAborted();
    if (stats?.isDirectory()) return verdict !== 'skip';
    return verdict === 'take' && Boolean(stats?.isFile() || stats?.isSymbolicLink()) && !source.endsWith('.lock');
  };
  const mode = fs.constants.COPYFILE_FICLONE;
  await cp(from, join(to, path), { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, mode, filter });
  if ((await headOf(from, checkout)) !== head) throw changed(from, checkout);
}

async function copyContext(context: BuildContext, to: string, checkout: Checkout): Promise<BuildContext> {
  const entries: ContextEntry[] = [];
  const folders = new Set<string>();
  for (const [index, entry] of context.entries.entries()) {
    if (index % ENTRIES_PER_TURN === 0) await setImmediate();
    checkout.signal?.throwIfAborted();
    const [source, copy] = [join(context.root, entry.path), join(to, entry.path)];
    // A folder that .dockerignore leaves out has no entry, and may still hold an exception.
    if (!folders.has(dirname(copy))) fs.mkdirSync(dirname(copy), { recursive: true });
    folders.add(dirname(copy));
    const copied = await copyEntry(source, copy, entry);
    if (copied?.hash !== entry.hash && !entry.volatile) throw changed(source, checkout);
    if (copied) entries.push(copied);
  }
  for (const repository of context.repositories) await copyRepository(context, repository, to, checkout);
  // A folder may be read-only, so its mode comes after its files.
  for (const { type, path, mode } of entries.toReversed()) if (type === 'folder') fs.chmodSync(join(to, path), mode);
  return { ...context, entries };
}

function writeDockerfile(folder: string, path: string, text: string): string {
  const copy = join(folder, basename(path));
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(copy, text);
  // This takes the place of the context's own, which has been applied, or overruled, already.
  fs.writeFileSync(`${copy}.dockerignore`, '# Nothing\n');
  return copy;
}

/** Copies a build's inputs into an empty folder, and checks each file against the hash that it had when it was read. */
export async function takeSnapshot(inputs: BuildInputs, folder: string, checkout: Checkout): Promise<Snapshot> {
  const { context, contexts, dockerfile } = inputs;
  const snapshot: Snapshot = { paths: {}, inputs: { ...inputs, contexts: {} } };
  // The builder knows a context by its folder's name, and is sent only what differs from the last of that name.
  const placeOf = (group: string, { root }: BuildContext): string => join(folder, group, sha256(root).slice(0, 16));
  try {
    if (context) {
      snapshot.paths.context = placeOf('main', context);
      snapshot.inputs.context = await copyContext(context, snapshot.paths.context, checkout);
    }
    for (const [name, other] of Object.entries(contexts)) {
      const place = placeOf(sha256(name), other);
      snapshot.paths.contexts = { ...snapshot.paths.contexts, [name]: place };
      snapshot.inputs.contexts[name] = await copyContext(other, place, checkout);
    }
    if (dockerfile.path)
      snapshot.paths.dockerfile = writeDockerfile(join(folder, 'dockerfile'), dockerfile.path, dockerfile.text);
    return snapshot;
  } catch (cause) {
    if (cause instanceof PctlError || checkout.signal?.aborted) throw cause;
    const message = `Cannot copy the build context (${messageOf(cause)}); make room there, or add what the image does not need to .dockerignore`;
    throw new PctlError('failed', message, { cause });
  }
}
