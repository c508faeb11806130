import { styleText } from 'node:util';

export type Colour = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';

/** How text should look where it is going. */
export interface Style {
  paint(colour: Colour, text: string): string;
  /** Where to wrap. Off a terminal nothing is wrapped, so that lines can be searched. */
  columns: number;
}

export const PLAIN: Style = { paint: (_colour, text) => text, columns: Number.POSITIVE_INFINITY };

export function isTerminal(stream: { isTTY?: boolean }): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

function paint(colour: Colour, text: string): string {
  // Node would judge by standard output, whichever stream this is for.
  return text && styleText(colour, text, { validateStream: false });
}

export function styleOf(stream: NodeJS.WriteStream): Style {
  if (!isTerminal(stream)) return PLAIN;
  // A terminal that was never given a size reports 0.
  return { paint: process.env.NO_COLOR ? PLAIN.paint : paint, columns: stream.columns || 80 };
}
