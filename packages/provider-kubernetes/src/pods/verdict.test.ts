import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replicasFor } from '../manifests/workload';
import { claimTrouble, Patience } from './diagnosis';
import { isRolledOut, judge, stateOf } from './verdict';

const pod = (main: object, status: object = {}) => ({
  metadata: { name: 'p', uid: 'u' },
  spec: { nodeName: 'node', containers: [{ name: 'app' }] },
  status: { containerStatuses: [{ name: 'app', image: 'x:1', restartCount: 0, ...main }], ...status },
});
const running = { state: { running: {} } };
const waiting = (reason: string, message?: string) => ({ state: { waiting: { reason, message } } });
const exited = (exitCode: number, restartCount = 0, reason = 'Error') => ({
  state: { terminated: { exitCode, reason } },
  restartCount,
});
const failure = (why: string) => ({ trouble: { why: expect.stringContaining(why), patienceMs: 0 } });

test.each([
  ['no', exited(1), failure('exited with status 1')],
  ['no', exited(137, 0, 'OOMKilled'), failure('ran out of memory')],
  ['no', exited(0), failure('not declared as a job')],
  ['no', { ...running, ready: true, restartCount: 1, lastState: exited(2).state }, failure('exited with status 2')],
  ['always', exited(1, 1), { stage: 'started', waitingFor: 'it to restart' }],
  ['always', exited(1, 2), failure('keeps restarting: it exited with status 1')],
  ['always', { ...waiting('CrashLoopBackOff'), restartCount: 2, lastState: exited(0).state }, failure('job: true')],
  ['always', { ...running, ready: true, restartCount: 2, lastState: exited(1).state }, { stage: 'ready' }],
  ['always', exited(128, 0, 'StartError'), failure('cannot start')],
  ['on-failure:1', exited(1, 1), failure('keeps restarting')],
  ['no', waiting('ErrImagePull', 'x:1: not found'), failure('cannot pull x:1')],
  ['no', waiting('ErrImagePull', 'i/o timeout'), { trouble: { patienceMs: 30_000 } }],
  ['no', waiting('ContainerCreating'), { stage: 'pending' }],
])('under restart: %s, %j is %j', (restart, main, verdict) => {
  expect(judge(pod(main), { restart })).toMatchObject(verdict);
});

test('exits from before the deploy do not count, and a service with nothing to serve may finish', () => {
  const old = pod({ ...running, ready: true, restartCount: 9, lastState: exited(1).state });
  expect(judge(old, { restart: 'no' }, 9)).toEqual({ stage: 'ready' });
  expect(judge(pod(exited(0)), { restart: 'no', mayFinish: true })).toEqual({ stage: 'finished' });
});

test('a pod that its node refuses, or whose volumes cannot be filled, has failed', () => {
  const refused = pod({}, { phase: 'Failed', reason: 'SysctlForbidden', message: 'forbidden sysctl' });
  expect(judge(refused, { restart: 'always' })).toMatchObject(failure('forbidden sysctl'));
  const unfilled = pod(waiting('PodInitializing'), { initContainerStatuses: [{ name: 'pctl-fill', ...exited(1, 1) }] });
  expect(judge(unfilled, { restart: 'always' })).toMatchObject(failure('pctl-fill exited with status 1'));
});

test('the states of an instance', () => {
  const pods = [
    { ...running, ready: true },
    { ...running, started: true },
    running,
    exited(1),
    waiting('ImagePullBackOff'),
    {},
  ];
  expect(pods.map((main) => stateOf(pod(main)))).toEqual([
    'running',
    'unhealthy',
    'starting',
    'restarting',
    'failed',
    'starting',
  ]);
});

test('old pods, or a status that is out of date, never make a rollout complete', () => {
  const done = { observedGeneration: 2, replicas: 2, updatedReplicas: 2, availableReplicas: 2 };
  const changes = [{}, { observedGeneration: 1 }, { updatedReplicas: 1 }, { replicas: 3 }, { availableReplicas: 1 }];
  expect(
    changes.map((change) =>
      isRolledOut({ metadata: { generation: 2 }, spec: { replicas: 2 }, status: { ...done, ...change } }),
    ),
  ).toEqual([true, false, false, false, false]);
});

test('a trouble fails the deploy only if it lasts without a break', () => {
  const patience = new Patience();
  const sick = [{ trouble: { key: 'k', why: 'sick', patienceMs: 10 } }];
  const looks = [
    [sick, 0],
    [sick, 9],
    [[], 10],
    [sick, 11],
    [sick, 20],
    [sick, 21],
  ];
  expect(looks.map(([cases, now]) => Boolean(patience.exhausted(cases, now)))).toEqual([
    false,
    false,
    false,
    false,
    false,
    true,
  ]);
});

test.each([
  [['WaitForFirstConsumer'], undefined],
  [['ExternalProvisioning'], 'is the CSI driver installed?'],
  [['ExternalProvisioning', 'Provisioning'], undefined],
  [['Provisioning', 'ProvisioningFailed:UnauthorizedOperation'], 'UnauthorizedOperation'],
  [['Provisioning', 'ProvisioningFailed:DeadlineExceeded'], undefined],
])('a claim with the events %j', (events, why) => {
  const trouble = claimTrouble(
    'data',
    events.map((event) => ({ reason: event.split(':')[0], message: event })),
  );
  expect(trouble?.why).toEqual(why && expect.stringContaining(why));
});

test("an autoscaler's count stands whenever the range allows it", () => {
  fc.assert(
    fc.property(fc.nat(5), fc.integer({ min: 1, max: 5 }), fc.nat(12), (min, span, live) => {
      const [least, max] = [Math.max(1, min), min + span];
      const count = replicasFor({ replicas: { min, max } }, live);
      expect(count).toBe([least, live, max].sort((a, b) => a - b)[1]);
      expect(replicasFor({ replicas: { min, max: min } }, live)).toBe(min);
    }),
    { seed: 6 },
  );
});
