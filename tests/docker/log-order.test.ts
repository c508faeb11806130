import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { project } from '../support/project';
import { IDLE } from '../support/services';
import { eventually } from '../support/shell';

const textsOf = (output: string) => [...output.matchAll(/\| (.*)/g)].map(([, text]) => text);

test.concurrent('logs keep the order of writing across streams, replicas and services', async (context) => {
  const app = project(context);
  const idle = { image: 'busybox', command: ['sh', '-c', IDLE] };
  app.write({ 'compose.yaml': { services: { api: { ...idle, scale: 2 }, terminal: { ...idle, tty: true } } } });
  await app.pctl('deploy');
  const names = await local.containers(app.name);
  const written: string[] = [];
  async function say(index: number) {
    const [name, text] = [names[index % 3], `line ${index}`];
    await local.docker('exec', name, 'sh', '-c', `echo ${text} > /proc/1/fd/${index % 2 ? 1 : 2}`);
    await eventually(async () => (await local.output('logs', name)).includes(text));
    written.push(text);
  }
  for (let index = 0; index < 9; index++) await say(index);

  expect(textsOf((await app.pctl('logs')).stdout)).toEqual(written);
  expect(textsOf((await app.pctl('logs', '--tail', '2')).stdout)).toEqual(written.slice(-6));

  const following = app.start(['logs', '--follow', '--tail', '2']);
  context.onTestFinished(() => void following.child.kill());
  await eventually(() => following.output.stdout.includes('line 8'));
  await say(9);
  await eventually(() => following.output.stdout.includes('line 9'));
  expect(textsOf(following.output.stdout)).toEqual(written.slice(-7));
});

test.concurrent('the last lines of a failure keep their order', async (context) => {
  const app = project(context);
  app.stack({
    web: { command: 'echo a; sleep .2; echo b; sleep .2; echo c >&2; sleep .2; echo d; exit 1', job: true },
  });
  expect((await app.json('deploy')).error.output).toEqual(['a', 'b', 'c', 'd']);
});
