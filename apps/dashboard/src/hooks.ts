import type { Failure } from '@pctl/server';
import { useEffect, useState } from 'preact/hooks';
import { ApiError, api, failureOf } from './api';
import { Setting, useSetting } from './setting';

export const POLL_MS = 2500;

/** Counts the jobs that this page has seen end, so that what it shows is read again at once. */
export const changes = new Setting(0);

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Runs `work` whenever `key` changes, and aborts the run before. */
export function useWork(key: unknown[], work: (signal: AbortSignal) => Promise<void>): void {
  useEffect(() => {
    const controller = new AbortController();
    void work(controller.signal);
    return () => controller.abort();
  }, [JSON.stringify(key)]);
}

export interface Loaded<Data> {
  /** The last answer, also while a newer one is on its way. */
  data?: Data;
  error?: Failure;
  /** The answer is to the request as it is now. */
  isCurrent: boolean;
}

interface Loading {
  body?: object;
  /** Asks again and again, while the page is in view. */
  polls?: boolean;
  /** Waits for a pause in typing. */
  delayMs?: number;
  /** Asks again when this changes. */
  after?: unknown;
}

export function useApi<Data>(path: string | undefined, { body, polls, delayMs, after }: Loading = {}): Loaded<Data> {
  const request = JSON.stringify([path, body]);
  const [state, setState] = useState<{ data?: Data; error?: Failure; request?: string }>({});
  useWork([request, after, useSetting(changes)], async (signal) => {
    if (!path) return setState({});
    if (delayMs) await pause(delayMs);
    while (!signal.aborted) {
      try {
        if (!polls || !document.hidden) setState({ data: await api<Data>(path, { body, signal }), request });
        if (!polls) return;
      } catch (error) {
        if (!signal.aborted)
          setState(({ data }) => ({ data: polls ? data : undefined, error: failureOf(error), request }));
        // A browser drops its requests when the machine's networks change, as they do when a container starts.
        if (!polls && error instanceof ApiError) return;
      }
      await pause(POLL_MS);
    }
  });
  return { data: state.data, error: state.error, isCurrent: state.request === request };
}
