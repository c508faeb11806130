import { isPctlError } from '@pctl/core';

/** A catch handler for a step that has another way when the engine's disk is full. Deleting takes no room; all else does. */
export function ifDiskFull(otherWay: () => Promise<unknown>): (error: unknown) => Promise<void> {
  return async (error) => {
    if (!isPctlError(error) || error.code !== 'full') throw error;
    await otherWay();
  };
}
