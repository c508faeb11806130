import type { HistoryEntry } from '@pctl/core';
import type { App, Source } from '../data/model';

/** Twice the releases that a target keeps, since one that restores another may have an entry of its own too. */
const KEPT_SOURCES = 10;

/** Makes `source` the app's, and notes that a release came from it. */
export function withSource({ sources = [] }: App, source: Source, release?: number): Partial<App> {
  if (release === undefined) return { source };
  const others = sources.filter((entry) => entry.release !== release);
  return { source, sources: [...others, { release, source }].slice(-KEPT_SOURCES) };
}

/** A rollback brings back its release's source, or else the next edit of a variable would deploy what it undid. */
export function afterRollback(app: App, live?: Pick<HistoryEntry, 'number' | 'restores'>): Partial<App> {
  const { sources = [] } = app;
  const restored = sources.find(({ release }) => release === live?.restores);
  return restored && sources.at(-1)?.release !== live?.number ? withSource(app, restored.source, restored.release) : {};
}
