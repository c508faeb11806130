import { setMaxListeners } from 'node:events';

/** A controller that many services may listen to, and that also aborts when `parent` does. */
export function childOf(parent?: AbortSignal): AbortController {
  const child = new AbortController();
  setMaxListeners(0, child.signal);
  if (parent) follow(child, parent);
  return child;
}

export function follow(child: AbortController, parent: AbortSignal, reason = (): unknown => parent.reason): void {
  if (parent.aborted) child.abort(reason());
  parent.addEventListener('abort', () => child.abort(reason()), { signal: child.signal });
}
