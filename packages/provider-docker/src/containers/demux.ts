import type { Readable, Writable } from 'node:stream';
import type { Host } from '../base/host';

/** Splits the engine's stream in two, no faster than the slower reader takes it: a dump may not fit in memory. */
export function demux(host: Host, source: Readable, stdout: Writable, stderr: Writable): void {
  host.docker.modem.demuxStream(source, stdout, stderr);
  const pace = (): void => {
    const full = [stdout, stderr].find((output) => output.writableNeedDrain);
    if (!full) return void source.resume();
    source.pause();
    full.once('drain', pace);
  };
  source.on('data', pace);
}
