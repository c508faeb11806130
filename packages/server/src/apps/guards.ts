import * as core from '@pctl/core';
import { withTarget } from '@pctl/core/internal';
import { asDeployed, type ServerContext } from '../context';
import type { App, Choices, Mounted } from '../data/model';
import { RequestError } from '../errors';
import type { Deployment } from './deployment';
import { joinMounts, mountsOf } from './mounts';

/** An app must not replace a stack that has its name, nor be given data that it did not make. */
async function checkOwnership(server: ServerContext, { name, claimed }: App, deployment: Deployment): Promise<void> {
  const foreign = await withTarget(deployment.options ?? asDeployed(server, name), async ({ project, target }) => {
    const [{ services }, stores] = await Promise.all([target.observe(), target.volumes?.list([]) ?? []]);
    if (!claimed && services.length + stores.length > 0) return `a stack "${name}"`;
    const ours = new Set([...stores, ...services.flatMap(({ data = [] }) => data.map(({ store }) => store))]);
    for (const mount of project.placed.flatMap(({ service }) => service.mounts)) {
      // One that is shared by name is privileged, and meant.
      if (mount.type !== 'named' || mount.volume.external || mount.volume.name !== `${name}_${mount.volume.key}`)
        continue;
      if (!ours.has(mount.volume.name) && (await target.volumes?.hasData(mount.volume.name)))
        return `a volume ${mount.volume.name}`;
    }
    return undefined;
  });
  const advice = 'choose another name, or take it over with --adopt';
  if (foreign)
    throw new RequestError('conflict', `${server.target} has ${foreign} that this server did not make; ${advice}`);
}

/** The server's own checks, for a plan as for a deploy. It changes nothing, and returns what the app will have mounted. */
export async function checkDeployment(
  server: ServerContext,
  app: App,
  deployment: Deployment,
  { adopt }: Choices,
): Promise<Mounted | undefined> {
  // The looks below would make do with a broken file, and it must claim nothing.
  if (deployment.options) await deployment.validate();
  if (!adopt) await checkOwnership(server, app, deployment);
  if (!deployment.options || server.options.privileged) return app.mounted;
  return joinMounts(app.mounted ?? [], mountsOf(await core.loadProject(deployment.options)));
}
