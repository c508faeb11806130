import { FIRST_STACK } from './edits';
import { isSame, JOB, namesIn, type Service, type Stack } from './stack';

export interface Release {
  number: number;
  /** For a rollback, the release that it brought back. */
  restores?: number;
  stack: Stack;
}

/** What the database has written. */
export interface Data {
  counter: number;
  migrations: string[];
}

/** One way in which the server may be. */
export interface World {
  file: Stack;
  /** Newest first. */
  releases: Release[];
  /** The services of the live release that `stop` has stopped, and whether a prune has since taken their containers. */
  down: Record<string, 'stopped' | 'pruned'>;
  /** The services that an unfinished run touched, each with the versions of it that may be running. */
  unsure: Record<string, Service[]>;
  /** Absent while the volume does not exist. */
  data?: Data;
  /** A run was cut short, so stopped containers and routes of its own may remain. */
  untidy?: boolean;
}

export const EMPTY_SERVER: World = { file: FIRST_STACK, releases: [], down: {}, unsure: {} };

export const liveIn = (world: World): Stack => world.releases[0]?.stack ?? {};

export const isUnfinished = (world: World) => Object.keys(world.unsure).length > 0;

/** The services that a run must touch to bring about this stack. */
export function touchedBy(world: World, stack: Stack): string[] {
  const live = liveIn(world);
  return namesIn(live, stack, world.unsure).filter(
    (name) => !isSame(name, live, stack) || world.down[name] || world.unsure[name],
  );
}

/** The versions of a service that may be running. */
export function versionsOf(world: World, name: string): Service[] {
  const live = liveIn(world)[name];
  return world.unsure[name] ?? (live && !world.down[name] ? [live] : []);
}

/** The services that must be serving. */
export function servingIn(world: World): string[] {
  return Object.keys(liveIn(world)).filter((name) => name !== JOB && !world.down[name] && !world.unsure[name]);
}
