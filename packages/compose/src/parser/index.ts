export type { Origin, Path } from '../base/node';
export { parseCompose } from './parse';
export type {
  ComposeConfig,
  ComposeNetwork,
  ComposeProject,
  ComposeSecret,
  ComposeService,
  ComposeVolume,
} from './types';
