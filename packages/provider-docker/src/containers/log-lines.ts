import type { LogLine } from '@pctl/core/provider';

export type Entry = Pick<LogLine, 'stream' | 'text' | 'time'>;

/** One entry of the engine's log: a time, a space, and a line or a part of one. */
export interface Message {
  stream: LogLine['stream'];
  time?: string;
  body: Buffer;
}

const HEADER_BYTES = 8;
const TIME = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{9}(?:Z|[+-]\d\d:\d\d)(?= )/;
const NEWLINE = 0x0a;
/** The engine stores a longer line in parts of this size. */
const PART_BYTES = 16 * 1024;
/** A longer line is passed on in pieces, so that memory stays bounded. */
const LONGEST_LINE_BYTES = 1024 * 1024;

function messageOf(stream: LogLine['stream'], bytes: Buffer): Message {
  const time = TIME.exec(bytes.toString('latin1', 0, 36))?.[0];
  return { stream, time, body: time ? bytes.subarray(time.length + 1) : bytes };
}

/** With no terminal, each message has a header: its stream in the first byte, and its length in the last four. */
export async function* framedMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + rest.readUInt32BE(4);
      if (rest.length < end) break;
      yield messageOf(rest[0] === 1 ? 'stdout' : 'stderr', rest.subarray(HEADER_BYTES, end));
      rest = rest.subarray(end);
    }
  }
}

/** With a terminal there are no headers, and the parts of a long line each repeat its time. */
export async function* terminalMessages(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  let time: string | undefined;
  const whole = (bytes: Buffer): Message => {
    const message = messageOf('stdout', bytes);
    time = message.time ?? time;
    if (!time || (message.time && message.body.length <= PART_BYTES)) return message;
    const joined = message.body.toString('latin1').replaceAll(`${time} `, '');
    return { ...message, time, body: Buffer.from(joined, 'latin1') };
  };
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      yield whole(rest.subarray(0, end + 1));
      rest = rest.subarray(end + 1);
    }
    if (rest.length < LONGEST_LINE_BYTES + PART_BYTES) continue;
    yield whole(rest);
    rest = Buffer.alloc(0);
  }
  if (rest.length > 0) yield whole(rest);
}

function entriesIn({ stream, time, body }: Message): Entry[] {
  const lines = body.toString().replace(/\r?\n$/, '');
  return lines.split(/\r\n?|\n/).map((text) => ({ stream, text, time }));
}

/** Joins the parts of long lines. Both streams stay in the one order in which the engine stored them. */
export class LineJoiner {
  private readonly unfinished = new Map<LogLine['stream'], Message>();

  /** The lines that this message completes. */
  add(part: Message): Entry[] {
    const start = this.unfinished.get(part.stream);
    const message = start ? { ...start, body: Buffer.concat([start.body, part.body]) } : part;
    const goesOn = part.body.length >= PART_BYTES && part.body.at(-1) !== NEWLINE;
    if (goesOn && message.body.length < LONGEST_LINE_BYTES) {
      this.unfinished.set(part.stream, message);
      return [];
    }
    this.unfinished.delete(part.stream);
    return entriesIn(message);
  }

  /** What is left when the log ends. */
  end(): Entry[] {
    const left = [...this.unfinished.values()];
    this.unfinished.clear();
    return left.flatMap(entriesIn);
  }
}
