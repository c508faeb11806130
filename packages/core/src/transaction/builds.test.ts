import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { service, world } from '../../test/memory';
import { deploy } from '../commands/deploy';
import { folderWith } from '../inputs/test-support';
import { pack, unpack } from '../release/packing';

const SOURCE = { Dockerfile: 'FROM busybox\nCOPY . .\n', 'page.txt': 'one' };

function filesIn(folder: string) {
  const all = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = all.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), fs.readFileSync(path, 'utf8')]));
}

/** A stack on a target that keeps, by digest, the files that each build was given. */
function building(files: Record<string, string>, writable: string[] = [], build: object = { context: '.' }) {
  const [{ dir, write }, cache, memory] = [folderWith(files), folderWith(), world()];
  const images = new Map<string, Record<string, string>>();
  const said: string[] = [];
  const imageOf = ({ buildDigest = 'app' }) => ({ ref: buildDigest, id: buildDigest });
  const self = {
    dir,
    write,
    memory,
    images,
    said,
    env: {},
    /** More services. */
    services: {},
    beforeBuild: (_build) => undefined,
    copies: () => fs.readdirSync(join(cache.dir, 'pctl/builds')),
    git: (...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@t', ...args], { cwd: dir }),
    /** Gives the files of the image that runs afterwards. */
    async deploy(text = '') {
      const volumes = writable.map((source) => ({ source: `./${source}`, path: `/${source}` }));
      const web = service('web', { image: undefined, build });
      write(
        'pctl.yaml',
        JSON.stringify({ name: 'shop', services: { web, ...self.services, other: service(text, { volumes }) } }),
      );
      const onEvent = (event) => said.push(event.problem?.message ?? event.message ?? '');
      await deploy({ cwd: dir, env: { XDG_CACHE_HOME: cache.dir, ...self.env }, providers: [provider], onEvent });
      return images.get(self.live().buildDigest);
    },
    ledger: () => unpack(memory.hosts.get('shop a').records.get('ledger').value),
    live: (ledger = self.ledger()) => ledger.releases.at(-1).revisions.find(({ service }) => service.name === 'web'),
  };
  const provider = {
    ...memory.provider,
    connect: async (context) => ({
      ...(await memory.provider.connect(context)),
      images: {
        find: async (wanted) => (!wanted.buildDigest || images.has(wanted.buildDigest) ? imageOf(wanted) : undefined),
        async provide(wanted, { image }) {
          if (image) return image;
          self.beforeBuild(wanted.service.build);
          images.set(wanted.buildDigest, filesIn(wanted.service.build.context));
          return imageOf(wanted);
        },
      },
    }),
  };
  return self;
}

/** Acts once, when a run takes the lock: after it has read the files, and before it builds. */
function atTheLock({ memory }, act: () => unknown) {
  memory.around = (name, operation) => {
    if (name === 'write@a') {
      memory.around = (_name, next) => next();
      act();
    }
    return operation();
  };
}

test.each([
  ['an edit', ({ write }) => write('page.txt', 'two')],
  ['a removal', ({ dir }) => fs.rmSync(join(dir, 'page.txt'))],
])('%s while waiting for the lock is refused, and leaves no image', async (_what, edit) => {
  const app = building(SOURCE);
  atTheLock(app, () => edit(app));
  await expect(app.deploy()).rejects.toThrow('page.txt has changed since this run read it');
  expect([app.images.size, app.memory.running(), app.copies()]).toEqual([0, [], []]);
  app.write('page.txt', 'one');
  expect(await app.deploy()).toEqual(SOURCE);
});

test('an edit during the build reaches neither the context, an additional one nor the Dockerfile', async () => {
  const app = building({ ...SOURCE, 'lib/a': 'one' }, [], { context: '.', contexts: { lib: 'lib' } });
  app.beforeBuild = ({ contexts, dockerfile }) => {
    for (const path of ['page.txt', 'lib/a', 'Dockerfile', 'new']) app.write(path, 'two');
    expect([filesIn(contexts.lib), fs.readFileSync(dockerfile, 'utf8')]).toEqual([{ a: 'one' }, SOURCE.Dockerfile]);
  };
  expect(await app.deploy()).toEqual({ ...SOURCE, 'lib/a': 'one' });
  expect(app.copies()).toEqual([]);
});

test('a file that the output of the deploy goes to does not stop it', async () => {
  const app = building({ ...SOURCE, 'out.txt': 'begun' });
  atTheLock(app, () => fs.appendFileSync(join(app.dir, 'out.txt'), ', and more'));
  expect(await app.deploy()).toMatchObject({ 'out.txt': 'begun' });
});

test('a generated folder that another service mounts for writing counts, and a warning says so', async () => {
  const app = building({ ...SOURCE, 'gen/a': 'one' }, ['gen']);
  await app.deploy();
  expect(app.said.join('\n')).toMatch(/copies gen, which is mounted for writing.*\.dockerignore/);
  app.write('gen/a', 'two');
  expect(await app.deploy()).toMatchObject({ 'gen/a': 'two' });
  await app.deploy();
  expect(app.images.size).toBe(2);
});

test('what a container writes meanwhile is built under a digest of its own', async () => {
  const app = building({ ...SOURCE, 'gen/a': 'one' }, ['gen']);
  atTheLock(app, () => app.write('gen/a', 'two'));
  expect(await app.deploy()).toMatchObject({ 'gen/a': 'two' });
  await app.deploy();
  expect(app.images.size).toBe(1);
  app.write('gen/a', 'one');
  expect(await app.deploy()).toMatchObject({ 'gen/a': 'one' });
});

test('databases, stack files, state files and folders that the engine makes neither count nor reach an image', async () => {
  const app = building(SOURCE, ['var/data', 'uploads']);
  await app.deploy();
  for (const path of ['var/data/15/PG_VERSION', 'var/data/15/base/1']) app.write(path, 'rows');
  fs.mkdirSync(join(app.dir, 'uploads'));
  await app.deploy('changed');
  expect(app.images.size).toBe(1);
  app.write('page.txt', 'two');
  expect(await app.deploy()).toEqual({ ...SOURCE, 'page.txt': 'two' });
  expect(app.said.join('\n')).toContain("var/data/15 is a database's");
});

test('a writable mount that the Dockerfile does not copy does not count', async () => {
  const app = building({ Dockerfile: 'FROM busybox\nCOPY page* /\n', 'page.txt': '', 'gen/a': 'one' }, ['gen']);
  await app.deploy();
  app.write('gen/a', 'two');
  await app.deploy();
  expect([app.images.size, app.said.join('')]).toEqual([1, '']);
});

test.each([
  ['RUN git describe', 3, true],
  ['', 1, false],
])('with %j, two commits and a tag make %i images', async (step, count, getsGit) => {
  const app = building({ ...SOURCE, Dockerfile: SOURCE.Dockerfile + step });
  app.git('init', '-q');
  const commit = ['commit', '-qm', 'Empty', '--allow-empty'];
  for (const args of [commit, commit, ['tag', 'v1'], ['gc', '-q']]) {
    app.git(...args);
    expect('.git/HEAD' in (await app.deploy())).toBe(getsGit);
  }
  expect(app.images.size).toBe(count);
});

test('a build gets modes and links, and tells files apart that agree in size and time', async () => {
  const app = building({ ...SOURCE, 'closed/run': '' });
  fs.chmodSync(join(app.dir, 'closed/run'), 0o750);
  fs.chmodSync(join(app.dir, 'closed'), 0o1777);
  fs.symlinkSync('nowhere', join(app.dir, 'link'));
  const times = new Set<number>();
  app.beforeBuild = ({ context }) => {
    const modes = ['closed', 'closed/run'].map((path) => fs.statSync(join(context, path)).mode & 0o7777);
    expect([modes, fs.readlinkSync(join(context, 'link'))]).toEqual([[0o1777, 0o750], 'nowhere']);
    times.add(fs.statSync(join(context, 'page.txt')).mtimeMs);
  };
  for (const text of ['one', 'two']) {
    fs.utimesSync(app.write('page.txt', text), 1e9, 1e9);
    await app.deploy();
  }
  expect([...times].map((time) => Math.floor(time / 1000))).toEqual([1e9, 1e9]);
});

test('Docker gets the ignore rules too', async () => {
  const app = building({ ...SOURCE, '.dockerignore': '.dockerignore\n**.pem', 'certs/key.pem': 'hush' });
  app.beforeBuild = ({ dockerfile }) =>
    expect(fs.readFileSync(`${dockerfile}.dockerignore`, 'utf8')).toContain('**.pem\n');
  expect(await app.deploy()).toEqual(SOURCE);
});

test('a file that appears in a writable mount after the first deploy is built, whatever its name', async () => {
  const app = building(SOURCE, ['gen']);
  await app.deploy();
  app.write('gen/data.json', 'one');
  expect(await app.deploy()).toMatchObject({ 'gen/data.json': 'one' });
});

test('where the context itself is mounted for writing, only tracked files must hold still', async () => {
  const app = building({ ...SOURCE, '.next/a': 'one', '.next/b': 'one' }, ['.']);
  app.git('init', '-q');
  app.git('add', 'page.txt');
  atTheLock(app, () => [app.write('.next/a', 'two'), fs.rmSync(join(app.dir, '.next/b'))]);
  expect(await app.deploy()).toEqual({ ...SOURCE, '.next/a': 'two' });
  app.write('page.txt', 'two');
  atTheLock(app, () => app.write('page.txt', 'six'));
  await expect(app.deploy()).rejects.toThrow('page.txt has changed');
});

test('without git, a build gets .git, and a commit still counts', async () => {
  const app = building({ ...SOURCE, Dockerfile: `${SOURCE.Dockerfile}RUN make` });
  app.env = { PATH: app.dir };
  app.git('init', '-q');
  for (const count of [1, 2]) {
    app.git('commit', '-qm', 'Empty', '--allow-empty');
    await app.deploy();
    expect(['.git/HEAD' in (await app.deploy()), app.images.size]).toEqual([true, count]);
  }
});

test('builds of the same files share a copy, which goes after the last of them', async () => {
  const app = building({ 'a/Dockerfile': SOURCE.Dockerfile, 'b/Dockerfile': 'FROM a\n' }, [], { context: 'b' });
  const buildOf = (N: string) => ({ context: 'a', args: { N } });
  app.services = {
    one: service('one', { image: 'a', build: buildOf('1') }),
    two: service('two', { image: 'a', build: buildOf('2') }),
  };
  const contexts: string[] = [];
  app.beforeBuild = ({ context, args }) => {
    if (args?.N) contexts.push(context);
    else expect(contexts.map(fs.existsSync)).toEqual([false, false]);
  };
  await app.deploy();
  expect([new Set(contexts).size, app.images.size, app.copies()]).toEqual([1, 3, []]);
});

/** As the first release of pctl gave it for the files of the test below. */
const NARROW_DIGEST = '3df5bf1ac35b144359fc92783db477672b68ba277e848b66d108fb7f97673e4a';

test.each([
  ['a generated file', ({ write }) => write('gen/a', 'two')],
  ['a mode', ({ dir }) => fs.chmodSync(join(dir, 'page.txt'), 0o666)],
  ['a commit', ({ git }) => git('commit', '-qm', 'Next', '--allow-empty')],
])('an image of an earlier pctl stays through the upgrade, until %s changes', async (_what, change) => {
  const app = building({ ...SOURCE, Dockerfile: `${SOURCE.Dockerfile}RUN make`, 'gen/a': 'one' }, ['gen']);
  execFileSync('chmod', ['-R', 'u=rwX,go=rX', app.dir]);
  fs.chmodSync(join(app.dir, 'page.txt'), 0o664);
  app.git('init', '-q');
  app.git('commit', '-qm', 'First', '--allow-empty');
  app.write('gen/access.log', 'a request');
  const files = await app.deploy();
  const [ledger, records] = [app.ledger(), app.memory.hosts.get('shop a').records];
  app.images.clear();
  app.images.set(NARROW_DIGEST, files);
  Object.assign(app.live(ledger), { buildDigest: NARROW_DIGEST, wideDigest: undefined });
  records.set('ledger', { ...records.get('ledger'), value: pack(ledger) });

  app.write('gen/access.log', 'two requests');
  for (const text of ['', 'another release', '']) await app.deploy(text);
  expect([...app.images.keys()]).toEqual([NARROW_DIGEST]);
  change(app);
  await app.deploy();
  expect(app.images.size).toBe(2);
});
