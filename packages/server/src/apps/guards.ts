import * as core from '@pctl/core';
import { withTarget } from '@pctl/core/internal';
import { RequestError } from '../errors';
import type { App, Choices } from './model';
import { joinMounts, type Mounted, mountsOf } from './mounts';
import type { Recipe } from './recipe';
import { asDeployed, type Site } from './site';

/** An app must not replace a stack that has its name, nor be given data that it did not make. */
async function checkOwnership(site: Site, { name, claimed }: App, recipe: Recipe): Promise<void> {
  const foreign = await withTarget(recipe.options ?? asDeployed(site, name), async ({ project, target }) => {
    const [{ services }, stores] = await Promise.all([target.observe(), target.volumes?.list([]) ?? []]);
    if (!claimed && services.length + stores.length > 0) return `a stack "${name}"`;
    const ours = new Set([...stores, ...services.flatMap(({ data }) => data.map(({ store }) => store))]);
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
    throw new RequestError('conflict', `${site.target} has ${foreign} that this server did not make; ${advice}`);
}

/** The server's own checks, for a plan as for a deploy. It changes nothing, and returns what the app will have mounted. */
export async function admit(site: Site, app: App, recipe: Recipe, { adopt }: Choices): Promise<Mounted | undefined> {
  // The looks below would make do with a broken file, and it must claim nothing.
  if (recipe.options) await recipe.validate();
  if (!adopt) await checkOwnership(site, app, recipe);
  if (!recipe.options || site.options.privileged) return app.mounted;
  return joinMounts(app.mounted ?? [], mountsOf(await core.loadProject(recipe.options)));
}
