import { readdir, readFile } from 'node:fs/promises';
import { unlessGone } from '@pctl/core/internal';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** The dashboard's files, which hold nothing of any app, and so need no token. No request names a path on disk. */
export async function pageRoutes(folder: URL): Promise<Hono> {
  const built = (path: string): URL => new URL(path, folder);
  const routes = new Hono();
  const assets = (await readdir(built('assets')).catch(unlessGone)) ?? [];
  for (const file of assets.length > 0 ? ['index.html', ...assets.map((name) => `assets/${name}`)] : []) {
    const isPage = file === 'index.html';
    const content = new Uint8Array(await readFile(built(file)));
    const headers = {
      'Content-Type': getMimeType(file) ?? 'application/octet-stream',
      // An asset's name holds its hash.
      'Cache-Control': isPage ? 'no-cache' : 'public, max-age=31536000, immutable',
    };
    routes.get(isPage ? '/' : `/${file}`, (context) => context.body(content, 200, headers));
  }
  return routes;
}
