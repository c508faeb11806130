import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { buildImage, execIn, inspectImage, statusOf } from '@pctl/engine';
import { describe, expect, test, vi } from 'vitest';
import { local } from '../support/engines';
import { eventually } from '../support/shell';
import { failure, folder, forwarder, imageName, listen, localSocket, open, pipeThrough, start } from './engine-support';

function certificate() {
  const dir = folder();
  const request = 'req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', 'key.pem', '-out', 'cert.pem'], {
    cwd: dir,
    stdio: 'ignore',
  });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(dir, name)));
  return { key, cert, ca: cert };
}

const tlsForwarder = (pems) =>
  forwarder(localSocket, (onClient) => createTlsServer({ ...pems, requestCert: true, allowHalfOpen: true }, onClient));
const pemFiles = (pems, prefix = '') =>
  Object.fromEntries(Object.entries(pems).map(([name, pem]) => [`${prefix}${name}.pem`, pem]));

async function fakeEngine(version, handle = (_request, response) => response.end('[]')) {
  const paths = [];
  const server = createHttpServer((request, response) => {
    paths.push(request.url);
    if (request.url === '/version') response.end(JSON.stringify({ Os: 'linux', Arch: 'arm64', ...version }));
    else handle(request, response);
  });
  return { paths, env: { DOCKER_HOST: `tcp://127.0.0.1:${await listen(server)}` } };
}

describe('finding the engine', () => {
  test('uses the default socket, whatever process.env says', async () => {
    vi.stubEnv('DOCKER_HOST', 'tcp://127.0.0.1:1');
    vi.stubEnv('DOCKER_CERT_PATH', '/nonexistent');
    const engine = await open({ DOCKER_HOST: undefined, DOCKER_CERT_PATH: undefined }).finally(vi.unstubAllEnvs);
    expect(engine).toMatchObject({
      description: 'unix:///var/run/docker.sock',
      local: true,
      platform: expect.stringMatching(/^linux\/\w+$/),
    });
    expect(['1.9', '1.41', '1.100'].map(engine.supports)).toEqual([true, true, false]);
    expect(statusOf(await failure(engine.docker.getContainer('engine-absent').inspect()))).toBe(404);
  });

  test('offers all of dockerode', async () => {
    const { docker } = await open();
    expect(await docker.listPlugins()).toEqual([]);
    const stream = Readable.from(['{"status":"done"}\n']);
    const lines = await new Promise((resolve) => docker.modem.followProgress(stream, (_, all) => resolve(all)));
    expect(lines).toEqual([{ status: 'done' }]);
  });

  test('keeps one TCP connection alive, and outlives the signal it was connected with', async () => {
    const relay = await forwarder(localSocket);
    const abort = new AbortController();
    const engine = await open({ DOCKER_HOST: `tcp://127.0.0.1:${relay.port}` }, { signal: abort.signal });
    abort.abort();
    for (let i = 0; i < 5; i++) await engine.docker.ping();
    expect([engine.local, relay.connections]).toEqual([false, 1]);
  });

  test('speaks TLS with a client certificate, also for builds and hijacked streams', async () => {
    const pems = certificate();
    const relay = await tlsForwarder(pems);
    const env = { DOCKER_HOST: `tcp://127.0.0.1:${relay.port}`, DOCKER_TLS_VERIFY: '1' };
    const engine = await open({ ...env, DOCKER_CERT_PATH: folder(pemFiles(pems)) });
    expect(await pipeThrough(engine, await start(engine, ['sleep', '600']), ['sort'], 'b\na\n')).toBe('a\nb\n');
    const tag = imageName([engine]);
    const id = await buildImage(
      engine,
      { dockerfileInline: `FROM busybox\nLABEL a=${tag}` },
      { dir: folder(), tags: [tag] },
    );
    expect((await inspectImage(engine, tag)).Id).toBe(id);

    const stranger = await failure(open({ ...env, DOCKER_CERT_PATH: folder(pemFiles(certificate())) }));
    expect(stranger.message).toMatch(/^The TLS connection to tcp:.* failed/);
    const anonymous = await failure(open({ ...env, DOCKER_CERT_PATH: folder(pemFiles({ ca: pems.ca })) }));
    expect(anonymous.message).toMatch(/certificate/);
  });

  test('follows the contexts that the docker command writes, in its order', async () => {
    const pems = certificate();
    const [plain, secure] = [await forwarder(localSocket), await tlsForwarder(pems)];
    const config = folder(pemFiles(pems, 'pems/'));
    const docker = (...args) =>
      execFileSync('docker', ['--config', config, 'context', ...args], { cwd: join(config, 'pems'), stdio: 'ignore' });
    docker('create', 'plain', '--docker', `host=tcp://127.0.0.1:${plain.port}`);
    docker('create', 'secure', '--docker', `host=tcp://127.0.0.1:${secure.port},ca=ca.pem,cert=cert.pem,key=key.pem`);
    docker('use', 'secure');
    const reached = async (env) => (await open({ DOCKER_CONFIG: config, ...env })).description;
    expect(await reached({})).toBe(`tcp://127.0.0.1:${secure.port}`);
    expect(await reached({ DOCKER_CONTEXT: 'plain' })).toBe(`tcp://127.0.0.1:${plain.port}`);
    expect(await reached({ DOCKER_CONTEXT: 'default' })).toBe('unix:///var/run/docker.sock');
    expect(await reached({ DOCKER_CONTEXT: 'plain', DOCKER_HOST: 'unix:///run/docker.sock' })).toBe(
      'unix:///run/docker.sock',
    );
    await expect(reached({ DOCKER_CONTEXT: 'plane' })).rejects.toThrow('There is no Docker context "plane"');
  });

  test('says what to do when nothing answers', async () => {
    const error = await failure(open({ DOCKER_HOST: `unix://${folder()}/docker.sock` }));
    expect(error).toMatchObject({
      name: 'PctlError',
      code: 'unreachable',
      message: expect.stringContaining('start Docker'),
    });
    const website = await listen(createHttpServer((_request, response) => response.end('hello')));
    await expect(open({ DOCKER_HOST: `127.0.0.1:${website}` })).rejects.toThrow('No Docker engine gave its version');
  });

  test.each([
    ['1.43', '1.12', '/v1.43/images/json'],
    ['1.52', '1.44', '/v1.51/images/json'],
    ['1.70', '1.60', '/v1.60/images/json'],
  ])('agrees on a version with an engine of API %s', async (ApiVersion, MinAPIVersion, path) => {
    const fake = await fakeEngine({ ApiVersion, MinAPIVersion });
    await (await open(fake.env)).docker.listImages();
    expect(fake.paths).toEqual(['/version', path]);
  });

  test('refuses an engine that is too old', async () => {
    await expect(open((await fakeEngine({ ApiVersion: '1.40', Version: '19.03.1' })).env)).rejects.toThrow(
      'is Docker 19.03.1; upgrade',
    );
  });
});

describe.concurrent('requests', () => {
  test("keep a container's environment out of the URL", async () => {
    const fake = await fakeEngine({ ApiVersion: '1.41' }, (_request, response) => response.end('{"Id":"a"}'));
    await (await open(fake.env)).docker.createContainer({ name: 'web', Env: ['KEY=hunter2'] });
    expect(fake.paths[1]).toBe('/v1.41/containers/create?name=web');
  });

  test('fail when a reply is cut short', async () => {
    const fake = await fakeEngine({ ApiVersion: '1.41' }, (_request, response) =>
      response.write('[{', () => response.destroy()),
    );
    await expect((await open(fake.env)).docker.listImages()).rejects.toMatchObject({ code: 'unreachable' });
  });

  test('fail when the network falls silent, and work again after it', async () => {
    const relay = await forwarder(localSocket);
    const engine = await open({ DOCKER_HOST: `tcp://127.0.0.1:${relay.port}` });
    relay.silent = true;
    await expect(engine.docker.ping()).rejects.toMatchObject({ code: 'unreachable' });
    relay.silent = false;
    expect(String(await eventually(() => engine.docker.ping()))).toBe('OK');
  });

  test('execIn gives the exit code and the end of the output', async () => {
    const engine = await open();
    const { id } = await start(engine, ['sleep', '600']);
    expect(await execIn(engine, id, ['sh', '-c', 'id -u >&2; exit 3'], { user: 'nobody' })).toEqual({
      exitCode: 3,
      output: '65534\n',
    });
    const { output } = await execIn(engine, id, ['seq', '500000']);
    expect([output.length, output.slice(-7)]).toEqual([65536, '500000\n']);
    expect((await execIn(engine, id, ['absent'])).exitCode).toBe((await local.version()) < 23 ? 126 : 127);
    await expect(execIn(engine, id, ['sleep', '600'], { signal: AbortSignal.timeout(500) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
  });

  test('an attach passes on exactly its input', async () => {
    const engine = await open();
    const container = await start(engine, ['md5sum'], { OpenStdin: true, StdinOnce: true });
    const stream = await container.attach({ stream: true, stdin: true, stdout: true, hijack: true });
    const chunks = [];
    await once(stream.on('data', (chunk) => chunks.push(chunk)).end('input'), 'end');
    expect(String(Buffer.concat(chunks))).toContain(createHash('md5').update('input').digest('hex'));
  });
});
