import { randomInt } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { local } from '../support/engines';
import { root } from '../support/project';
import { freePort } from '../support/shell';
import { composeProject } from './compose-support';

const BOOKKEEPING = /^(com\.docker\.compose\.|pctl-|managed-by$)/;
/** What only shows from within. */
const PROBES = {
  storage: 'stat -c "%n %u %g %a" /etc/inline.conf /run/secrets/* /page; cat /etc/inline.conf /run/secrets/* /page',
  process: 'ls /hooked; id',
  network: 'for name in linked outside alias storage; do ping -c1 $name. > /dev/null || exit; done',
  linking: 'ping -c1 linked > /dev/null',
};

/** To the engine, an empty value and an absent one are the same. */
function withoutEmpty(value) {
  if (typeof value !== 'object' || value === null) return value || undefined;
  const entries = Object.entries(value).flatMap(([key, member]) => {
    const kept = BOOKKEEPING.test(key) ? undefined : withoutEmpty(member);
    return kept === undefined ? [] : [[key, kept]];
  });
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

const byKey = (list, key) => Object.fromEntries((list ?? []).map((item) => [item[key], item]));
const capabilities = (list) => list?.map((name) => name.replace('CAP_', '')).sort();
const serviceOf = ({ Config: { Labels } }, stack: string) =>
  Labels['com.docker.compose.service'] ?? Labels['pctl-service'].slice(stack.length + 1);

function settingsOf({ Config, HostConfig, Mounts, NetworkSettings, Image }) {
  // Links hold the names of containers, which differ, so the probes follow them instead.
  const { Binds, Links, Mounts: requested, ...host } = HostConfig;
  const requests = byKey(requested, 'Target');
  return withoutEmpty({
    Image,
    // Compose asks to be attached to the output, which changes nothing for the process.
    Config: {
      ...Config,
      AttachStdout: false,
      AttachStderr: false,
      Env: Config.Env.filter((entry) => !entry.startsWith('PCTL_')).sort(),
      ExposedPorts: Object.keys(Config.ExposedPorts ?? {}),
    },
    HostConfig: {
      ...host,
      Ulimits: byKey(host.Ulimits, 'Name'),
      ExtraHosts: host.ExtraHosts?.sort(),
      CapAdd: capabilities(host.CapAdd),
      CapDrop: capabilities(host.CapDrop),
      RestartPolicy: { ...host.RestartPolicy, Name: host.RestartPolicy.Name || 'no' },
    },
    // The engine has two ways to ask for a mount; this is what came of either.
    Mounts: Object.fromEntries(
      Mounts.map(({ Destination, Type, Name, Source, RW, Propagation, Mode }) => [
        Destination,
        {
          Type,
          Source: Type === 'volume' ? Name.replace(/^[\da-f]{64}$|.*-anon-.*/, 'anonymous') : Source,
          RW,
          Propagation,
          Tmpfs: requests[Destination]?.TmpfsOptions,
          NoCopy: requests[Destination]?.VolumeOptions?.NoCopy || Mode.includes('nocopy'),
        },
      ]),
    ),
    Networks: Object.entries(NetworkSettings.Networks).map(([name, { IPAMConfig, DriverOpts }]) => ({
      name,
      // Where the file gives no subnet, pctl keeps an address for each service.
      IPAMConfig: name.endsWith('_back') && IPAMConfig,
      DriverOpts,
    })),
  });
}

/** All that the engine knows of a deployment, with each container's id and name replaced by its service. */
async function snapshot(stack: string, label: string) {
  const inspect = async (kind: string, list: string, filter: string) =>
    JSON.parse(
      await local.docker(
        kind,
        'inspect',
        ...(await local.lines(kind, 'ls', list, '--filter', `label=${filter}=${stack}`)),
      ),
    );
  const all = await inspect('container', '-aq', label);
  const containers = {};
  const aliases = {};
  const seen = {};
  for (const container of all.sort((a, b) => a.Name.localeCompare(b.Name))) {
    const service = serviceOf(container, stack);
    let text = JSON.stringify(settingsOf(container));
    for (const other of all) {
      const name = serviceOf(other, stack);
      text = text.replaceAll(other.Id, name).replaceAll(other.Id.slice(0, 12), name);
    }
    containers[service] = [...(containers[service] ?? []), JSON.parse(text)];
    for (const [network, { Aliases }] of Object.entries(container.NetworkSettings.Networks)) {
      const names = (Aliases ?? []).filter((alias) => !container.Id.startsWith(alias));
      aliases[`${service} ${containers[service].length} ${network}`] = names;
    }
    if (PROBES[service]) seen[service] = await local.docker('exec', container.Id, 'sh', '-c', PROBES[service]);
  }
  const networks = (await inspect('network', '-q', 'com.docker.compose.project')).map(
    ({ Id, Created, Containers, IPAM, ...rest }) =>
      withoutEmpty({ ...rest, IPAM: rest.Name.endsWith('_back') && IPAM }),
  );
  const volumes = (await inspect('volume', '-q', 'com.docker.compose.project')).map(({ CreatedAt, ...rest }) =>
    withoutEmpty(rest),
  );
  return {
    aliases,
    settings: { containers, seen, networks: byKey(networks, 'Name'), volumes: byKey(volumes, 'Name') },
  };
}

test('the engine gets the same settings from pctl as from Docker Compose', async (t) => {
  const p = composeProject(t);
  cpSync(join(root, 'tests/docker/fixtures/compose-parity.yaml'), join(p.dir, 'compose.yaml'));
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  p.write({
    '.env': `FROM_SHELL=given\nARCH=${arch}\nPORT=${await freePort()}\nSUBNET=10.140.${randomInt(256)}\n`,
    'settings.env': 'FROM_FILE="two\\nlines"\nOVERRIDDEN=by a bare name\nTEXT=loses\n',
    'settings.labels': 'from.file=yes\n',
    'site/index.html': 'page\n',
  });
  await p.compose('up', '--detach');
  const theirs = await snapshot(p.name, 'com.docker.compose.project');
  await p.compose('down', '--volumes');
  await p.pctl('deploy');
  const ours = await snapshot(p.name, 'pctl-stack');

  expect(Object.keys(theirs.settings.containers)).toHaveLength(10);
  expect(ours.settings).toEqual(theirs.settings);
  // pctl's containers also answer to names of their own.
  for (const [endpoint, names] of Object.entries(theirs.aliases))
    expect(ours.aliases[endpoint], endpoint).toEqual(expect.arrayContaining(names));
  expect(await p.effectOf('deploy')).toEqual({ replaced: [], restarted: [] });
});
