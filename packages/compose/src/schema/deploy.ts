import { always, block, deviceRequest } from './common';
import { labels } from './pairs';
import { kept, list, object } from './shape';
import { between, decimal, duration, integer, oneOf, size, text, texts, truncated } from './values';

const rollout = object({
  parallelism: kept(between(0)),
  delay: duration,
  failure_action: text,
  monitor: duration,
  max_failure_ratio: decimal,
  order: oneOf('start-first', 'stop-first'),
});

const memory: typeof size = { ...size, accepts: ['string'] };

const reservations = object({
  cpus: decimal,
  memory,
  devices: list({ ...deviceRequest, required: ['capabilities'] }),
  generic_resources: list(
    object({ discrete_resource_spec: object({ kind: always(text, ''), value: always(truncated, 0) }) }),
  ),
});

export const deploy = object(
  {
    mode: text,
    replicas: kept(between(0)),
    labels,
    update_config: rollout,
    rollback_config: rollout,
    resources: block(object({ limits: object({ cpus: decimal, memory, pids: integer }), reservations })),
    restart_policy: object({
      condition: text,
      delay: kept(duration),
      max_attempts: kept(between(0)),
      window: kept(duration),
    }),
    placement: block(
      object({ constraints: texts, preferences: list(object({ spread: text })), max_replicas_per_node: between(0) }),
    ),
    endpoint_mode: text,
  },
  { accepts: ['map', 'null'] },
);
