import { randomUUID } from 'node:crypto';
import type { RecordStore } from '@pctl/core/provider';
import type { Engine } from '@pctl/engine';
import type Dockerode from 'dockerode';
import { unless } from './host';
import { byLabels, helperLabels } from './labels';

const KEY = 'pctl-record';
const NONCE = 'pctl-nonce';

interface Entry {
  name: string;
  serial: number;
  version: string;
  value: string;
}

/**
 * Keeps each version of a record as an empty volume, `pctl-record.STACK.KEY.SERIAL`, and the newest one counts.
 * Creating a volume whose name is taken returns the existing one, which makes a compare-and-swap. The value is a
 * driver option: like a container's environment, only those who can use the engine can read it, and unlike a label it
 * appears in no event or listing. A volume is read in one request, needs no image, and outlasts `docker system prune`.
 */
export function volumeRecords(docker: Engine['api'], owner: string): RecordStore {
  const labels = helperLabels('record', owner);
  const find = async (more: Record<string, string>): Promise<Dockerode.VolumeInspectInfo[]> =>
    (await docker.listVolumes({ filters: byLabels({ ...labels, ...more }) })).Volumes ?? [];
  const drop = (name: string): Promise<unknown> => unless(docker.getVolume(name).remove());

  /** Newest first. */
  async function entries(key: string): Promise<Entry[]> {
    const all = (await find({ [KEY]: key })).map(({ Name, Labels, Options }): Entry => {
      const serial = Number(Name.slice(Name.lastIndexOf('.') + 1));
      return { name: Name, serial, version: `${serial}:${Labels[NONCE]}`, value: Options?.device?.slice(1) ?? '' };
    });
    return all.sort((a, b) => b.serial - a.serial);
  }

  /** A full disk or a power cut can leave a volume without its labels. It is no record, and holds the next one's name. */
  async function isDebris(name: string): Promise<boolean> {
    const volume = await unless(docker.getVolume(name).inspect());
    return volume !== undefined && !volume.Labels?.[NONCE];
  }

  const store: RecordStore = {
    async read(key) {
      const [newest] = await entries(key);
      return newest && { value: newest.value, version: newest.version };
    },

    async write(key, value, expected) {
      const [current] = await entries(key);
      if (current?.version !== expected) return undefined;
      const [serial, nonce] = [(current?.serial ?? 0) + 1, randomUUID()];
      const name = `pctl-record.${owner}.${key}.${serial}`;
      const DriverOpts = { type: 'pctl-record', device: `=${value}` };
      const Labels = { ...labels, [KEY]: key, [NONCE]: nonce };
      await docker.createVolume({ Name: name, Driver: 'local', DriverOpts, Labels });

      // The name can also be free because others have since moved past it, or removed the record. So look again.
      const version = `${serial}:${nonce}`;
      const [newest, ...older] = await entries(key);
      if (newest?.version === version && older[0]?.version === expected) {
        await Promise.all(older.map((entry) => drop(entry.name)));
        return version;
      }
      if ([newest, ...older].some((entry) => entry?.version === version)) await drop(name);
      else if (await isDebris(name)) return drop(name).then(() => store.write(key, value, expected));
      return undefined;
    },

    async remove(key, expected) {
      const all = await entries(key);
      if (all[0]?.version !== expected) return;
      // Oldest first, so that an interruption cannot bring an old version back.
      for (const entry of all.reverse()) await drop(entry.name);
    },

    async keys() {
      return [...new Set((await find({})).flatMap(({ Labels }) => Labels[KEY] ?? []))];
    },
  };
  return store;
}
