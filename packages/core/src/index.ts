// Commands
export { type ExecOptions, exec, type LogsOptions, logs } from './commands/attach';
export { type DeployOptions, deploy } from './commands/deploy';
export { type DestroyOptions, type DestroyResult, destroy } from './commands/destroy';
export { type FailedDeploy, type HistoryEntry, type HistoryOptions, history } from './commands/history';
export { type RenderOptions, render, type ServiceSummary, type Validation, validate } from './commands/inspect';
export { type LifecycleOptions, restart, start, stop } from './commands/lifecycle';
export { type PlanOptions, plan } from './commands/plan';
export { type RollbackOptions, rollback } from './commands/rollback';
export { type RunOptions, run } from './commands/run';
export { type ServiceState, type ServiceStatus, type Status, status } from './commands/status';
export { type Connected, withTarget } from './commands/with-target';
// For providers
export { allEnded, type Limiter, limiter, memoized, unlessAborted } from './concurrency';
export type * from './contract/provider';
export type * from './contract/records';
export type * from './contract/revision';
export type * from './contract/source';
// What they report
export {
  type ErrorCode,
  formatError,
  formatProblem,
  isPctlError,
  messageOf,
  PctlError,
  type Problem,
  problemsError,
} from './errors';
export { formatEvent, type Line, type Outcome, type PctlEvent, type ServiceRef } from './events';
export { fingerprint } from './fingerprint';
export { canonical, digestOf, distinctBy, groupBy, isMap, sha256 } from './json';
export { confinePath } from './load/confine';
export { readEnvFile } from './load/env-file';
export type { Modules } from './load/modules';
export type { Confinement, StackOptions, TargetOptions } from './load/options';
export { type Plugin, type PluginContext, runPlugins } from './load/plugins';
export { loadProject, type Project } from './load/project';
export { type CloudResolvers, type Resolved, type Resolver, resolveStack } from './load/resolve';
// The stages, in the order in which they run
export { MAX_FILE_BYTES, readText, refuseSpecial, textReader } from './load/text';
export { type ParsedYaml, parseYaml, unclosedMessage, Written } from './load/yaml';
export { type Goal, goalOf, revisionId, type Standing } from './plan/goal';
export { isPlaceholder } from './plan/mount-guard';
export { type Move, type PlanInput, planMoves } from './plan/planner';
export { type Action, isChange, type Plan, type Step } from './plan/steps';
export {
  conflictMessage,
  type FilePlan,
  type FileVersion,
  isEdited,
  nameFiles,
  type OnConflict,
  planFiles,
  type TrackedFile,
} from './plan/tracked-files';
export { quote } from './quote';
export { acquireLease, type Lease, type LeaseRequest } from './release/lease';
export { pack, unpack } from './release/packing';
export type { Store } from './run/new-target';
export type { DeployResult } from './run/result';
// The stack
export { type Build, isRemoteContext } from './stack/build';
export type { ContainerSettings } from './stack/container';
export { type Route, urlOf } from './stack/domain';
export { IMAGE_FORM, isImageReference } from './stack/image';
export { dataStoreOf, declaredPorts, owedPorts, servedPorts } from './stack/listening';
export * from './stack/model';
export { normalizeStack } from './stack/normalize';
export { countPorts, isFixed, isWildcard, type Port, type Protocol, parsePort, portsCollide } from './stack/ports';
export { restartPolicies } from './stack/restart';
export type { ServiceInput, Stack, StackInput, StackService } from './stack/schema';
export type { Setting, Support, SupportTable } from './stack/settings';
export { formatDuration, parseBytes, parseDuration } from './stack/units';
export { stackJsonSchema, validateStack } from './stack/validate';
export { readState, type State } from './state-file';
export { didYouMean, nearest } from './suggest';
