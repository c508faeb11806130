/** A byte for the stream, three of padding, and four for the length. */
const HEADER_BYTES = 8;
const STDOUT = 1;
const STDERR = 2;

/** Splits the frames in which the engine sends the output of a container that has no terminal. */
export function demuxStream(
  source: NodeJS.ReadableStream,
  stdout: NodeJS.WritableStream,
  stderr: NodeJS.WritableStream,
): void {
  let pending: Buffer = Buffer.alloc(0);
  let isFramed = true;
  source.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    while (isFramed && pending.length >= HEADER_BYTES) {
      const [stream, end] = [pending.readUInt8(0), HEADER_BYTES + pending.readUInt32BE(4)];
      isFramed = stream <= STDERR;
      if (!isFramed || pending.length < end) break;
      (stream === STDOUT ? stdout : stderr).write(pending.subarray(HEADER_BYTES, end));
      pending = pending.subarray(end);
    }
    if (isFramed) return;
    stdout.write(pending);
    pending = Buffer.alloc(0);
  });
}
