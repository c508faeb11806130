import { isPctlError } from '@pctl/core/provider';

/** A catch handler for a step that has another way when the engine's disk is full. Deleting takes no room; all else does. */
export function ifDiskFull<Result>(otherWay: () => Promise<Result>): (error: unknown) => Promise<Result> {
  return (error) => (isPctlError(error) && error.code === 'full' ? otherWay() : Promise.reject(error));
}
