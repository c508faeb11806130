import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { OwnServer } from '../../support/own-server';
import type { project } from '../../support/project';
import { launch } from '../../support/shell';
import { open, replyTo } from '../../support/traffic';
import { DB_PORT, DOMAINS, PORTS } from './stack';
import type { Data } from './world';

export interface Scene {
  project: ReturnType<typeof project>;
  server: OwnServer;
}

export interface Container {
  name: string;
  /** Absent on pctl's own containers. */
  service?: string;
  state: string;
  /** Tells one start of one container from every other. */
  run: string;
  /** What it answers at its own address. */
  text?: string;
}

/** Nothing takes the request: the connection is refused or closed, or the proxy does not know the domain. */
export const CLOSED = '(closed)';
/** The proxy or the TCP front takes it, and finds no container. */
export const SILENT = '(silent)';

export const ADDRESSES = [DB_PORT, ...PORTS, ...DOMAINS].map(String);

const PATIENT_MS = 20_000;
const BRIEF_MS = 1000;
const TEXT = '/cgi-bin/text';

export async function answerAt({ server }: Scene, address: string, path: string, limitMs = PATIENT_MS) {
  const where = DOMAINS.includes(address) ? { domain: address } : { port: Number(address) };
  const request = open({ host: server.address, path, ...where });
  const limit = setTimeout(() => request.destroy(new Error(SILENT)), limitMs);
  try {
    const { status, body } = await replyTo(request.end());
    if (status === 200) return body.trim();
    return status === 404 ? CLOSED : SILENT;
  } catch (error) {
    return ['ECONNREFUSED', 'ECONNRESET'].includes(error.code) ? CLOSED : error.message;
  } finally {
    clearTimeout(limit);
  }
}

/** Prints a line for each URL, empty if there is no answer. */
const FETCH_EACH = 'while read -r url; do echo "$(curl -s -m 10 "$url")"; done';

async function containersOn({ server }: Scene): Promise<Container[]> {
  const ids = await server.engine.lines('ps', '--all', '--quiet');
  const infos = ids.length > 0 ? JSON.parse(await server.engine.docker('inspect', ...ids)) : [];
  const asked = infos.filter(({ State, Config }) => State.Status === 'running' && Config.Labels['pctl-service']);
  const urls = asked.map(({ NetworkSettings }) => {
    const [network] = Object.values<{ IPAddress: string }>(NetworkSettings.Networks);
    return `http://${network?.IPAddress || '127.0.0.1:1'}${TEXT}\n`;
  });
  const texts = (await launch('ssh', [server.host, FETCH_EACH], { input: urls.join('') }).ended).stdout.split('\n');
  return infos.map((info) => ({
    name: info.Name.slice(1),
    service: info.Config.Labels['pctl-service']?.replace(/^.*-/, ''),
    state: info.State.Status,
    run: `${info.Id.slice(0, 12)} ${info.State.StartedAt}`,
    text: texts[asked.indexOf(info)] || undefined,
  }));
}

/** Reads the volume from the server's disk, so that it needs no container and makes no volume. */
async function dataOn({ server, project }: Scene): Promise<Data | undefined> {
  const filter = `name=^${project.name}_data$`;
  const [folder] = await server.engine.lines('volume', 'ls', '--filter', filter, '--format', '{{.Mountpoint}}');
  if (!folder) return undefined;
  const read = (file: string) => readFile(join(folder, file), 'utf8').catch(() => '');
  return { counter: Number(await read('counter')), migrations: (await read('migrations')).split('\n').filter(Boolean) };
}

async function report({ project, server }: Scene, command: string, ...flags: string[]) {
  const { stdout, all } = await project.attempt(command, ...flags, '--host', server.host, '--json');
  const document = stdout && JSON.parse(stdout);
  if (!document || document.error) throw new Error(`pctl ${command} failed:\n${all}`);
  return document;
}

export type Observation = Awaited<ReturnType<typeof observe>>;

/** What pctl says, and what is so. `mayBeSilent` are the addresses for which a long wait would be in vain. */
export async function observe(scene: Scene, mayBeSilent: string[], withHistory: boolean) {
  const ask = async (address: string) => {
    const limitMs = mayBeSilent.includes(address) ? BRIEF_MS : PATIENT_MS;
    return [address, await answerAt(scene, address, TEXT, limitMs)];
  };
  const [answers, status, plan, history] = await Promise.all([
    Promise.all(ADDRESSES.map(ask)),
    report(scene, 'status'),
    report(scene, 'plan', '--remove-orphans'),
    withHistory ? report(scene, 'history', '--failed') : undefined,
  ]);
  const containers = await containersOn(scene);
  // After the containers: a job that has ended by then has written all that it will.
  const data = await dataOn(scene);
  return { served: Object.fromEntries(answers) as Record<string, string>, status, plan, history, containers, data };
}
