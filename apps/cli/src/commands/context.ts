import type { DeployOptions } from '@pctl/core';
import type { Invocation } from '../arguments/check';
import type { Reporter } from '../progress/reporter';
import type { Channels } from '../terminal/channel';
import type { Style } from '../terminal/style';

export interface Context extends Invocation, Channels {
  options: DeployOptions & { config: string[]; signal: AbortSignal };
  reporter: Reporter;
  /** Prints the command's result: as it is under --json, and otherwise through the view. */
  show<Result>(result: Result, view: (result: Result, style: Style) => string[]): void;
  /** Ends the command early, as Ctrl-C would. */
  abort(): void;
}

/** Returns the exit status, or nothing for 0. */
export type Handler = (context: Context) => Promise<number | undefined>;
