export { askCloud } from './api/deadline';
export type { Cloud, CloudRegistry, Endpoint, Flavour, SharedStorage } from './flavour';
export { type Options, serviceOptions } from './options';
export { clusterProvider, kubernetes, kubernetes as default } from './provider';
