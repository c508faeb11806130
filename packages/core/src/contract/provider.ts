import type { Readable, Writable } from 'node:stream';
import type { OnConflict } from '../plan/tracked-files';
import type { Service } from '../stack/model';
import type { SupportTable } from '../stack/settings';
import type { RecordStore } from './records';
import type { DataMount, Image, LocalContents, Observation, Revision, Wanted } from './revision';
import type { Env } from './source';

/** The options that choose a target. Plain JSON; kept in the state file and in releases. */
export type Address = Record<string, unknown>;

/** The part of Standard Schema that core needs. Schemas of zod, valibot and ArkType fit it. */
export interface OptionsSchema {
  readonly '~standard': { validate(value: unknown): OptionsResult | Promise<OptionsResult> };
}

export type OptionsResult =
  | { readonly value: unknown; readonly issues?: undefined }
  | { readonly issues: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[] };

/** Whole sentences. One refusal stops the run before anything changes. */
export interface Objections {
  warnings?: string[];
  refusals?: string[];
}

/** `Options` is what is left of a service's options without `addressKeys` and `credentialKeys`. */
export interface Provider<Options = Record<string, unknown>> {
  name: string;
  /** Checks `provider.options`, and fills in defaults. */
  options: OptionsSchema;
  /** The options that choose the target. Services that agree on them share a connection. */
  addressKeys: readonly string[];
  /** The options that reach `connect` and are never stored. */
  credentialKeys?: readonly string[];
  support: SupportTable;
  /** True: its messages pass all text from elsewhere through `quote`. Otherwise core masks them whole. */
  masksQuotes?: boolean;
  /**
   * Adds to the checked options what the environment decides and the state file should keep, such as a region.
   * `recorded` are this provider's addresses in the state file. Prefer them: a changed variable must not move a service.
   */
  complete?(options: Record<string, unknown>, env: Env, recorded: Address[]): Promise<Record<string, unknown>>;
  /** Further options that follow from the services on this address. A change replaces the service, as for any option. */
  derive?(services: Service<Options>[]): Map<string, Partial<Options>>;
  /** Names a target for people, without connecting. */
  describe(address: Address, env: Env): string;
  /** Checks that need no target. `services` are all those of the stack on this address. */
  validate?(services: Service<Options>[], address: Address): Objections;
  /** Further fields of a service's entry in the state file. */
  stateFields?(revision: Revision<Options>, address: Address): Record<string, unknown>;
  /** Before any connection: says why, if the address of this entry in the state file now leads to another place. */
  strayed?(entry: Record<string, unknown>, env: Env): string | undefined;
  /** What would be sent to the target, for `pctl render`. */
  render?(wanted: Wanted<Options>[], request: RenderRequest): Promise<object[]>;
  /** Changes nothing. The target must stay usable after `signal` aborts, since a revert follows. */
  connect(context: ConnectContext): Promise<Target<Options>>;
}

export interface RenderRequest {
  address: Address;
  /** False: the values of the environment and of secrets are left out. */
  secrets: boolean;
  /** Takes those values out of a text that may repeat them, such as a command. With `secrets` it changes nothing. */
  mask(text: string): string;
}

export interface ConnectContext {
  stack: string;
  address: Address;
  credentials: Record<string, unknown>;
  /** The stack's folder. */
  dir: string;
  cwd: string;
  env: Env;
  signal: AbortSignal;
  /** A result for the user about the target as a whole, such as `namespace "shop" removed`. */
  report(message: string): void;
}

/** Given to each operation on one service. */
export interface Work {
  /** Aborts on Ctrl-C, on another service's failure and when the lease is lost. Stop waiting and throw. */
  signal: AbortSignal;
  /** What is going on now, in a few words. Each call replaces the last. */
  progress(text: string): void;
  started(instance: string): void;
  /** The provider and the service are put before it, unless it starts with `[PROVIDER] `. */
  warn(message: string): void;
  /** Says something that needs no action. */
  note(message: string): void;
}

export interface CheckContext<Options = Record<string, unknown>> {
  /** Absent while the image has yet to be built or pulled; `check` is then called again after `prepare`. */
  image?: Image;
  /** The service as the live release has it on this target. */
  previous?: Revision<Options>;
  /** Where the service kept its data until now, also if it was destroyed since. */
  held: DataMount[];
  /** Every service that the stack will have on this target. */
  services: Service<Options>[];
  /** The names of our services that are being changed or removed, and so may give up what they hold. */
  changing: string[];
  /** The files are not at hand: `wanted` was made from a stored revision. */
  recorded: boolean;
}

export interface Findings extends Objections {
  /** Why a replacement leaves the service unavailable for a moment, if it does. */
  gap?: string;
  /** Where the service will keep its data. Stored in the revision, which `apply` then follows. */
  data: DataMount[];
  /** See `Observed.claims`. Another service of the stack that holds one is stopped first. */
  claims?: string[];
  /** Lines for the plan, such as the ports that will be public. */
  notes?: string[];
  /** The writable `project` sources of which the target gets only `entries`. Core refuses one that would start empty. */
  withheld?: string[];
  /** The project's files that `planFiles` finds changed both here and on the target. Core asks the user to choose. */
  conflicts?: string[];
}

export interface PrepareContext<Options = Record<string, unknown>> extends Work {
  /** What `findImage` returned. Absent also when the user asks for a new build or pull. */
  image?: Image;
  previous?: Revision<Options>;
  /** The images of the services that this one's build starts from, by service name. */
  bases: Record<string, Image>;
  /** Ask the registries for newer images, base images included. */
  pull: boolean;
  /** Build even if an image of these very inputs exists somewhere, as in a registry. */
  rebuild: boolean;
  /** Every service that the stack will have on this target. */
  services: Service<Options>[];
}

export interface ApplyContext<Options = Record<string, unknown>> extends Work {
  /** Every service that the stack will have on this target. */
  services: Service<Options>[];
  /** How long to wait for readiness: the service's `timeout`, unless the user gave another. */
  timeoutMs: number;
  /** Replace the instances even if they are up to date. */
  force: boolean;
  /** Restart the instances that are kept. */
  restart: boolean;
  /** The service had running instances before this run. */
  replacing: boolean;
  /** The service as the live release has it on this target. */
  previous?: Revision<Options>;
  /** A run that did not finish touched the service, so an instance that looks right may lack a step, such as a hook. */
  unverified: boolean;
  /** It gets a new, empty store. `signal` then outlasts another service's failure, so that it can finish setting that up. */
  settingUp: boolean;
  /** How long every instance must have been up before `confirm` returns. More than 0 for a service that has been crashing. */
  steadyMs: number;
  /** Records the declared TCP ports on which the instances listen, as the revision's `listens`. */
  listensOn(ports: number[]): void;
  /** The stack has a live release, which a failure would bring back. */
  updating: boolean;
  /** The revision comes from a release, and the user's files may have changed since. */
  recorded: boolean;
  /** For `planFiles`. Absent: the user has not chosen, so a conflict that has arisen since `check` is a failure. */
  onConflict?: OnConflict;
  /** What a `project` source holds on this machine now. */
  localContents(source: string): Promise<LocalContents>;
}

export interface LogLine {
  service: string;
  instance: string;
  stream: 'stdout' | 'stderr';
  text: string;
  /** When it was written, in RFC 3339, by the target's clock. */
  time?: string;
}

export interface LogsRequest {
  services: string[];
  /** Only the instances of these revision ids, those that have ended included. */
  revisions?: string[];
  follow: boolean;
  tail?: number;
  signal: AbortSignal;
  /**
   * Takes what was written before now: one log for each instance, oldest line first. Core merges them by `time`, with
   * those of the other targets, and resolves when all are read. Call it once, before any `onLine`.
   */
  onBacklog(logs: AsyncIterable<LogLine>[]): Promise<void>;
  /** Passes a line on at once. May return a promise, which never rejects, to ask for no more lines until it resolves. */
  onLine(line: LogLine): unknown;
}

export interface Terminal {
  columns: number;
  rows: number;
  /** Calls the listener on each change of size, until the returned function is called. */
  onResize(listener: (columns: number, rows: number) => void): () => void;
}

export interface ExecRequest {
  /** For `run`, an empty list means the service's own command. */
  command: string[];
  stdin?: Readable;
  stdout: Writable;
  stderr: Writable;
  terminal?: Terminal;
  signal: AbortSignal;
}

export interface CleanUp<Options = Record<string, unknown>> {
  /** What runs now. */
  current: Revision<Options>[];
  /** What the kept releases need, `current` included. Images and files of any other revision can go. */
  kept: Revision<Options>[];
  /** What was recorded or prepared, and is now forgotten. */
  dropped: Revision<Options>[];
}

/**
 * One stack on one target. Every operation is idempotent, and must cope with whatever a run that was killed at any
 * point left behind. Failures are `PctlError`s. For each service that changes, core calls `check`, `prepare`, `apply`,
 * `ready` and `promote`; then `confirm` on all of them; it commits; and it ends with `cleanUp`. A revert or a rollback
 * is the same from `apply` on, with stored revisions.
 */
export interface Target<Options = Record<string, unknown>> {
  records: RecordStore;
  /** The target is this machine, so development settings are welcome. */
  local?: boolean;
  /** A service's `ports` are open to whoever can reach the machine, unless they name an address. */
  publishesPorts?: boolean;
  /** A range of replicas is left to an autoscaler. Otherwise the largest number runs. */
  autoscales?: boolean;
  /**
   * Equal for two connections of one run if, and only if, they reach the same place by different addresses. It may change
   * when the target restarts, and a revert during which it does is run again.
   */
  identity(): Promise<string>;
  observe(): Promise<Observation>;
  /** The image that the service would run, if that is known without building or pulling. Must be quick. */
  findImage(wanted: Wanted<Options>, previous?: Revision<Options>): Promise<Image | undefined>;
  /** Changes nothing. */
  check(wanted: Wanted<Options>, context: CheckContext<Options>): Promise<Findings>;
  /** The files of `unlisted` folders that the target got once, and that have since been edited here alone. */
  unsentEdits?(wanted: Wanted<Options>): Promise<string[]>;
  /** Has `unsentEdits` leave out the files that it names now, until they are edited again. The lock may not be held. */
  declineEdits?(wanted: Wanted<Options>): Promise<void>;
  /** Whether a store exists and may hold data. */
  hasData(store: string): Promise<boolean>;
  /** Whether a store that a release used is gone. Only a provider that can tell that from an empty one has this. */
  isLost?(store: string): Promise<boolean>;
  /** Whether a store for which `hasData` holds is empty all the same. Asked only of one that would take another's place. */
  isEmpty?(store: string): Promise<boolean>;
  /** All that is slow or likely to fail: images, and a lasting copy of `contents`. Touches nothing that runs. */
  prepare(wanted: Wanted<Options>, context: PrepareContext<Options>): Promise<Image>;
  /** Why a stored revision cannot run again, such as an image that is gone and that `restore` cannot bring. Changes nothing. */
  obstacleTo?(revision: Revision<Options>): Promise<string | undefined>;
  /** What `prepare` is for a stored revision: brings back what the target has lost of it. Touches nothing that runs. */
  restore?(revision: Revision<Options>, work: Work): Promise<void>;
  /** Starts the revision's instances. Old and new never write to one store at once. */
  apply(revision: Revision<Options>, context: ApplyContext<Options>): Promise<void>;
  /** Waits until they serve, or have exited 0. A failure carries their last logs in `output`. */
  ready(revision: Revision<Options>, context: ApplyContext<Options>): Promise<'serving' | 'finished'>;
  /** Moves traffic to the ready instances, and stops their predecessors. */
  promote?(revision: Revision<Options>, context: ApplyContext<Options>): Promise<void>;
  /** The last look before the commit: throws if an instance has failed since it was ready. It may have exited 0 by now. */
  confirm?(
    revision: Revision<Options>,
    context: ApplyContext<Options>,
  ): Promise<'serving' | 'finished'> | Promise<void>;
  /** Stops a service and frees its claims. Its data stays. */
  remove(service: string, work: Work): Promise<void>;
  /** Reverts a service that no release records, by bringing back the instances of this revision id that were set aside. */
  reinstate?(service: string, revision: string | undefined, work: Work): Promise<void>;
  /** Deletes what was set aside, and what only forgotten revisions needed. Never deletes data. */
  cleanUp(request: CleanUp<Options>): Promise<void>;
  /**
   * The stores that `destroy --volumes` may delete: those that are labelled as ours, and those of `held` that we adopted.
   * Core spares the volumes that are `external`; a provider that stores them under other names must do so itself.
   */
  listData(held: DataMount[], external?: string[]): Promise<string[]>;
  deleteData(stores: string[]): Promise<void>;
  /** Ends a destroy, once the lease is given back: removes what the stack as a whole had, such as an empty namespace. */
  vacate?(): Promise<void>;
  logs(request: LogsRequest): Promise<void>;
  /** Returns the exit status. */
  exec(service: string, request: ExecRequest): Promise<number>;
  /** Runs a command in a fresh instance that takes no traffic and is removed afterwards. */
  run?(revision: Revision<Options>, request: ExecRequest, context: ApplyContext<Options>): Promise<number>;
  /** Stops a service's instances and keeps them. `apply` starts them again. */
  stop?(service: string, work: Work): Promise<void>;
  close(): Promise<void>;
}

/** What a provider's package exports as `default`. */
export type ProviderFactory = () => Provider;
