export { askCloud } from './api/deadline';
export type { Cloud, CloudRegistry, Endpoint, Flavour, SharedStorage } from './base/flavour';
export { type Options, serviceOptions } from './base/options';
export { clusterProvider, kubernetes, kubernetes as default } from './provider';
