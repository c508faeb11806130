// Stores what an engine holds in a folder, and puts it on another engine.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { OwnServer } from '../own-server';
import { must } from '../shell';

/** Leaves out BusyBox, which every testbed makes for itself. */
export async function storeEngine({ engine, dataFolder }: OwnServer, folder: string) {
  const inspect = async (kind: string, ...flags: string[]) =>
    JSON.parse(await engine.docker(kind, 'inspect', ...(await engine.lines(kind, 'ls', '--quiet', ...flags))));
  const images = (await inspect('image')).filter(({ RepoTags }) => !RepoTags.includes('busybox:latest'));
  const volumes = await inspect('volume');
  const networks = await inspect('network', '--filter', 'type=custom');
  const containers = await inspect('container', '--all');
  const stored = {
    networks: networks.map(({ Name, Driver, Options, Labels }) => ({ Name, Driver, Options, Labels })),
    volumes: volumes.map(({ Name, Driver, Options, Labels }) => ({ Name, Driver, DriverOpts: Options, Labels })),
    containers: containers.map(({ Name, State, Config, HostConfig, NetworkSettings }) => {
      const endpoints = Object.entries(NetworkSettings.Networks).map(([name, { Aliases }]) => [name, { Aliases }]);
      const NetworkingConfig = { EndpointsConfig: Object.fromEntries(endpoints) };
      // The engine sets these by itself.
      const {
        CgroupParent: _parent,
        CgroupnsMode: _mode,
        MaskedPaths: _masked,
        ReadonlyPaths: _fixed,
        ...host
      } = HostConfig;
      return { name: Name.slice(1), runs: State.Running, body: { ...Config, HostConfig: host, NetworkingConfig } };
    }),
  };
  const isSet = (_: string, value: unknown) => (value === null ? undefined : value);
  writeFileSync(join(folder, 'engine.json'), `${JSON.stringify(stored, isSet, 2)}\n`);

  const archive = join(dataFolder, 'images.tar');
  await engine.docker('save', '--output', archive, ...images.flatMap(({ RepoTags }) => RepoTags));
  writeFileSync(join(folder, 'images.tar.gz'), gzipSync(readFileSync(archive)));
  // `pctl` has the writable folders of projects.
  const paths = ['pctl', ...volumes.map(({ Name }) => `volumes/${Name}/_data`)];
  await must('tar', ['-czf', join(folder, 'data.tar.gz'), '--numeric-owner', '-C', dataFolder, ...paths]);
}

export async function restoreEngine({ engine, dockerHost, dataFolder }: OwnServer, folder: string) {
  const { networks, volumes, containers } = JSON.parse(readFileSync(join(folder, 'engine.json'), 'utf8'));
  const curl = ['--silent', '--fail-with-body', '--unix-socket', new URL(dockerHost).pathname, '--json', '@-'];
  const post = (path: string, body: object) =>
    must('curl', [...curl, `http://docker${path}`], { input: JSON.stringify(body) });
  const putDataBack = () => must('tar', ['-xzf', join(folder, 'data.tar.gz'), '--numeric-owner', '-C', dataFolder]);
  await engine.docker('load', '--input', join(folder, 'images.tar.gz'));
  for (const network of networks) await post('/networks/create', network);
  for (const volume of volumes) await post('/volumes/create', volume);
  await putDataBack();
  for (const { name, body } of containers) await post(`/containers/create?name=${name}`, body);

  // Only running makes a container one that has exited. What it writes meanwhile is overwritten.
  for (const { name, runs } of containers) if (!runs) await engine.docker('start', '--attach', name);
  await putDataBack();
  await engine.docker('start', ...containers.flatMap(({ name, runs }) => (runs ? name : [])));
}
