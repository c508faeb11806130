import { randomBytes } from 'node:crypto';
import type { Duplex } from 'node:stream';
import type { ExecRequest } from '@pctl/core/provider';
import { type ApplyContext, type Host, type Revision, unless } from '../base/host';
import { createContainer, findHosts } from '../containers/create';
import { relay } from '../containers/exec';
import { startById } from '../containers/lifecycle';
import { placeFiles } from '../files/placement';
import { syncUploads } from '../files/uploads';
import { ensureNetworks } from '../networks/networks';

export async function runOneOff(
  host: Host,
  revision: Revision,
  request: ExecRequest,
  context: ApplyContext,
): Promise<number> {
  const { service } = revision;
  await ensureNetworks(host, service, context, { recreate: false });
  const [placements, hosts] = await Promise.all([placeFiles(host, revision, context), findHosts(host, service)]);
  if (!context.replacing) await syncUploads(host, revision, context);
  const hasInput = Boolean(request.stdin);
  const { id } = await createContainer(host, {
    name: `${service.id}-run-${randomBytes(4).toString('hex')}`,
    revision,
    replica: 1,
    generation: '',
    placements,
    hosts,
    oneOff: true,
    overrides: (options) => ({
      ...options,
      Cmd: request.command.length > 0 ? request.command : options.Cmd,
      Tty: Boolean(request.terminal),
      OpenStdin: hasInput,
      StdinOnce: hasInput,
      AttachStdin: hasInput,
      HostConfig: { ...options.HostConfig, RestartPolicy: { Name: 'no' } },
    }),
  });
  const container = host.docker.getContainer(id);
  try {
    const stream = (await container.attach({
      stream: true,
      hijack: true,
      stdout: true,
      stderr: true,
      stdin: hasInput,
    })) as Duplex;
    await startById(host, id, service.name).catch((error: unknown) => {
      stream.destroy();
      throw error;
    });
    await relay(host, stream, request, (size) => container.resize(size));
    return (await container.wait()).StatusCode;
  } finally {
    await unless(container.stop(), 304, 404);
    await unless(container.remove({ force: true }));
  }
}
