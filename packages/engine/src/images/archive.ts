import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract, type Headers, pack } from 'tar-stream';

export interface Entry {
  header: Headers;
  start: number;
  size: number;
}

const chunkSize = 256 * 1024;

/**
 * The output of `docker save`, set aside on disk because the list of its layers comes last.
 * The file has no name, so nothing is left behind however the process ends.
 */
export class Archive {
  readonly entries: Entry[] = [];

  private constructor(private readonly file: FileHandle) {}

  static async read(
    source: NodeJS.ReadableStream,
    folder: string,
    signal?: AbortSignal,
    onChunk?: () => void,
  ): Promise<Archive> {
    const path = join(folder, `pctl-${randomUUID()}`);
    const archive = new Archive(await open(path, 'wx+', 0o600));
    try {
      await unlink(path);
      const tar = extract();
      await Promise.all([pipeline(source, tar, { signal }), archive.store(tar, onChunk)]);
      return archive;
    } catch (error) {
      await archive.close();
      throw error;
    }
  }

  /** The entries that an engine needs when it already has the image's first `shared` layers. */
  async without(shared: number): Promise<Entry[]> {
    const byName = new Map(this.entries.map((entry) => [entry.header.name, entry]));
    const manifest = byName.get('manifest.json');
    const images = manifest ? ((await json(this.content(manifest))) as { Layers: string[] }[]) : [];
    if (images.length !== 1) return this.entries;
    const layers = images[0]?.Layers ?? [];
    // A layer that occurs twice is stored once: under one name in the OCI layout, behind a link in the legacy one.
    const needed = layers.slice(shared).flatMap((name) => {
      const link = byName.get(name)?.header.linkname;
      return link ? [name, posix.join(posix.dirname(name), link)] : [name];
    });
    return this.entries.filter(({ header }) => !layers.includes(header.name) || needed.includes(header.name));
  }

  /** A tar stream of the given entries. */
  pack(entries: Entry[]): Readable {
    const tar = pack();
    const fill = async (): Promise<void> => {
      for (const entry of entries) {
        if (entry.size > 0) await pipeline(this.content(entry), tar.entry(entry.header));
        else tar.entry(entry.header, Buffer.alloc(0));
      }
      tar.finalize();
    };
    fill().catch((error) => tar.destroy(error));
    return Readable.from(tar, { objectMode: false });
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async store(tar: ReturnType<typeof extract>, onChunk?: () => void): Promise<void> {
    let end = 0;
    for await (const content of tar) {
      const start = end;
      for await (const chunk of content) {
        await this.file.appendFile(chunk);
        end += chunk.length;
        onChunk?.();
      }
      this.entries.push({ header: content.header, start, size: end - start });
    }
  }

  // A read stream would close the file when it is destroyed, and a second attempt needs it.
  private async *content({ start, size }: Entry): AsyncGenerator<Buffer> {
    for (let offset = 0; offset < size; offset += chunkSize) {
      const chunk = Buffer.alloc(Math.min(chunkSize, size - offset));
      await this.file.read(chunk, 0, chunk.length, start + offset);
      yield chunk;
    }
  }
}
