import type { Service } from './model';
import type { Source } from './source';

/** Tells a `restart: "no"` that the user wrote from Compose's default. The two have one revision id. */
export function withDefaultRestart(service: Service, { defaultRestart }: Pick<Source, 'defaultRestart'>): Service {
  if (!defaultRestart || service.restart !== 'no' || service.job) return service;
  return { ...service, defaultRestart: defaultRestart.includes(service.name) };
}

/** The restart policies that a running instance may have. Where there are two, the provider sees which one fits. */
export function restartPolicies(service: Pick<Service, 'restart' | 'defaultRestart'>, isLocal: boolean): string[] {
  return service.defaultRestart && !isLocal ? ['unless-stopped', 'on-failure'] : [service.restart];
}
