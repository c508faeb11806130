import type { BindOptions, DataMount, Mount } from '@pctl/core/provider';
import type Dockerode from 'dockerode';
import type { Revision } from '../base/host';
import type { Placement } from '../files/placement';

export interface MountPlan {
  binds: string[];
  mounts: Dockerode.MountSettings[];
  data: DataMount[];
  live: Record<string, string>;
  inodes?: Record<string, number>;
  frozen?: string[];
}

/** Only the short form creates a missing source and relabels for SELinux, and only the long one takes any path. */
function addBind(plan: MountPlan, source: string, { path, readOnly }: Mount, bind: BindOptions = {}): void {
  const isShort = (bind.create !== false || bind.selinux) && !bind.recursive && !`${source}${path}`.includes(':');
  if (isShort) {
    const flags = [readOnly ? 'ro' : 'rw', bind.selinux, bind.propagation].filter(Boolean);
    plan.binds.push(`${source}:${path}:${flags.join(',')}`);
    return;
  }
  const options = {
    Propagation: bind.propagation,
    CreateMountpoint: bind.create !== false,
    NonRecursive: bind.recursive === 'disabled',
    ReadOnlyNonRecursive: bind.recursive === 'writable',
    ReadOnlyForceRecursive: bind.recursive === 'readonly',
  };
  add(plan, { Type: 'bind', Source: source, Target: path, ReadOnly: readOnly, BindOptions: options });
}

/** dockerode's types lack the newer kinds and options. */
function add(plan: MountPlan, mount: object): void {
  plan.mounts.push(mount as Dockerode.MountSettings);
}

function addVolume(plan: MountPlan, { path, store, readOnly }: DataMount, options: object): void {
  add(plan, { Type: 'volume', Source: store, Target: path, ReadOnly: readOnly, VolumeOptions: options });
}

export function dataOfReplica({ data }: Revision, replica: number): DataMount[] {
  return data.filter((mount) => (mount.replica ?? replica) === replica);
}

/** Pure. `placements` is by container path; an inline file without one is written into the container instead. */
export function planMounts(revision: Revision, replica: number, placements: ReadonlyMap<string, Placement>): MountPlan {
  const plan: MountPlan = { binds: [], mounts: [], data: dataOfReplica(revision, replica), live: {} };
  const byPath = new Map(revision.service.mounts.map((mount) => [mount.path, mount]));

  for (const data of plan.data) {
    const mount = byPath.get(data.path);
    if (mount?.type === 'project' || mount?.type === 'host') continue;
    const NoCopy = mount && 'noCopy' in mount ? mount.noCopy : undefined;
    addVolume(plan, data, { NoCopy, Subpath: mount && 'subpath' in mount ? mount.subpath : undefined });
  }
  for (const mount of byPath.values()) {
    const { path: Target, readOnly: ReadOnly } = mount;
    const placement = placements.get(Target);
    if (mount.type === 'host') addBind(plan, mount.source, mount, mount.bind);
    if (mount.type === 'tmpfs')
      add(plan, { Type: 'tmpfs', Target, ReadOnly, TmpfsOptions: { SizeBytes: mount.size, Mode: mount.mode } });
    if (mount.type === 'image')
      add(plan, { Type: 'image', Source: mount.image, Target, ImageOptions: { Subpath: mount.subpath } });
    // Releases share a copy, so only a working copy is written to.
    const readOnly = mount.readOnly || !placement?.writable;
    if (placement?.copy) addBind(plan, placement.path, { ...mount, readOnly }, { create: false });
    else if (placement && mount.type === 'project') addBind(plan, placement.path, mount, mount.bind);
    if (!placement || mount.type !== 'project') continue;
    if (placement.live) plan.live[mount.source] = placement.path;
    if (placement.inode) plan.inodes = { ...plan.inodes, [mount.source]: placement.inode };
    if (placement.writable) plan.frozen = [...(plan.frozen ?? []), mount.source];
  }
  // The engine does not know that a bind uses the volume around it, and `docker volume prune` would take that away.
  const copies = new Set([...placements.values()].flatMap(({ copy }) => copy ?? []));
  for (const [index, store] of [...copies].entries())
    addVolume(plan, { path: `/.pctl/${index}`, store, readOnly: true }, { NoCopy: true });
  return plan;
}
