import { createRequire } from 'node:module';
import type Dockerode from 'dockerode';
import Container from 'dockerode/lib/container.js';
import Image from 'dockerode/lib/image.js';
import Network from 'dockerode/lib/network.js';
import Volume from 'dockerode/lib/volume.js';
import { demuxStream } from '../base/demux';
import type { DockerClient } from '../base/types';
import type { Call } from './call';
import { type Line, perform } from './modem';

type Options = Call['options'] & { abortSignal?: AbortSignal };

/**
 * dockerode's main module loads an SSH client and gRPC, which takes longer than a deploy with nothing to do. So only
 * its classes for single objects are used, and the requests that concern the whole engine are spelt out here.
 */
export function createClient(line: Line): DockerClient {
  const modem = {
    Promise,
    demuxStream,
    dial(call: Call, callback: (error: unknown, result?: unknown) => void): void {
      perform(line, call).then((result) => callback(null, result), callback);
    },
  };
  const send = (method: string, path: string, options?: Options, more?: Partial<Call>): Promise<unknown> => {
    const statusCodes = { 200: true, 201: true };
    return perform(line, { method, path, options, abortSignal: options?.abortSignal, statusCodes, ...more });
  };
  const create = async (kind: string, options: Options): Promise<{ Id: string; Name: string }> =>
    (await send('POST', `/${kind}/create?`, options, { allowEmpty: true })) as { Id: string; Name: string };

  const client: Record<keyof DockerClient, unknown> = {
    modem,
    getContainer: (id: string) => new Container(modem, id),
    getImage: (name: string) => new Image(modem, name),
    getNetwork: (id: string) => new Network(modem, id),
    getVolume: (name: string) => new Volume(modem, name),
    ping: () => send('GET', '/_ping'),
    info: () => send('GET', '/info'),
    version: (options?: Options) => send('GET', '/version', options),
    getEvents: (options?: Options) => send('GET', '/events?', options, { isStream: true }),
    listContainers: (options?: Options) => send('GET', '/containers/json?', options),
    listImages: (options?: Options) => send('GET', '/images/json?', options),
    listNetworks: (options?: Options) => send('GET', '/networks?', options),
    listVolumes: (options?: Options) => send('GET', '/volumes?', options),
    createContainer: async (options: Options) => new Container(modem, (await create('containers', options)).Id),
    createNetwork: async (options: Options) => new Network(modem, (await create('networks', options)).Id),
    createVolume: (options: Options) => create('volumes', options),
    createImage: (authconfig: object, options: Options) =>
      send('POST', '/images/create?', options, { authconfig, isStream: true }),
    importImage: (file: Call['file'], options?: Options) =>
      send('POST', '/images/create?', { ...options, fromSrc: '-' }, { file, isStream: true }),
    loadImage: (file: Call['file'], options?: Options) =>
      send('POST', '/images/load?', options, { file, isStream: true }),
  };
  return client as DockerClient;
}

/** The whole of dockerode on the same connection, with the stock modem's stream helpers, such as `followProgress`. */
export function loadDockerode({ modem }: DockerClient): Dockerode {
  const require = createRequire(createRequire(import.meta.url).resolve('dockerode'));
  const helpers = require('docker-modem').prototype;
  return new (require('./docker'))({ modem: Object.assign(Object.create(helpers), modem) });
}
