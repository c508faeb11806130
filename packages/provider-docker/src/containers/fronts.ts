import { allEnded } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import { type Host, unless } from '../base/host';
import { byLabels, FRONT_OF, helperLabels } from '../base/labels';

type Info = Dockerode.ContainerInspectInfo;

async function listFronts(host: Host, labels: Record<string, string> = {}): Promise<Info[]> {
  const listed = await host.docker.listContainers({
    all: true,
    filters: byLabels({ ...helperLabels('front', host.stack), ...labels }),
  });
  const found = await Promise.all(listed.map(({ Id }) => unless(host.docker.getContainer(Id).inspect())));
  return found.filter((info) => info !== undefined);
}

export async function findFront(host: Host, service: string): Promise<Info | undefined> {
  return (await listFronts(host, { [FRONT_OF]: service }))[0];
}

/** A front holds no state, so it is not kept aside: the next switch makes it again. */
export async function removeFronts(host: Host, which: (front: Info) => boolean): Promise<void> {
  await allEnded(
    (await listFronts(host))
      .filter(which)
      .map(({ Id }) => unless(host.docker.getContainer(Id).remove({ force: true }))),
  );
}
