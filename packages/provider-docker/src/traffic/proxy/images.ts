import { inspectImage, pullImage, tagImage, type Work } from '@pctl/engine';
import type { Host } from '../../base/host';

export const CADDY_IMAGE = 'caddy:2.11.2-alpine';
export const HAPROXY_IMAGE = 'haproxy:2.6.31-alpine';

/** An image that came from a mirror gets Docker Hub's name too, so that its source changes nothing else. */
export function ensurePinned(
  host: Host,
  image: string,
  { mirror, ...work }: Work & { mirror?: string },
): Promise<void> {
  return host.once(`pull ${image}`, async () => {
    if (await inspectImage(host.engine, image)) return;
    const source = mirror ? `${mirror}/${image}` : image;
    await pullImage(host.engine, source, work);
    if (mirror) await tagImage(host.engine, source, image);
  });
}

export async function ensureProxyImages(host: Host, work: Work & { mirror?: string }): Promise<void> {
  for (const image of [CADDY_IMAGE, HAPROXY_IMAGE]) await ensurePinned(host, image, work);
}
