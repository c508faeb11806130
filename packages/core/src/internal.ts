// `@pctl/core/internal`: for pctl's own packages. It may change in any release.

export { formatProblem } from './base/errors';
export { isMap } from './base/json';
export { nearest } from './base/suggest';
export { MAX_FILE_BYTES, type ReadText, textReader } from './base/text';
export { type Connected, withTarget } from './commands/with-target';
export { confinePath } from './confinement/paths';
export { readEnvFile } from './load/env-file';
export { parseYaml, unclosedMessage, Written } from './load/yaml';
export { isChange } from './plan/steps';
export { pack, unpack } from './release/packing';
export { IMAGE_FORM, isImageReference } from './stack/image';
export { countPorts } from './stack/ports';
export type { ComposeOptions, EnvFileUse, Position } from './stack/source';
