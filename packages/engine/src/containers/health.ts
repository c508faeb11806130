/** The part of an image's or a container's `Config` that describes its check. */
export interface HealthConfig {
  Healthcheck?: { Test?: string[] };
  Shell?: string[];
}

/** The program and arguments that the engine runs as the health check, if there is one. */
export function healthCommandOf({ Healthcheck, Shell }: HealthConfig): string[] | undefined {
  const [kind, ...words] = Healthcheck?.Test ?? [];
  if (kind === 'CMD') return words;
  return kind === 'CMD-SHELL' ? [...(Shell ?? ['/bin/sh', '-c']), ...words] : undefined;
}
