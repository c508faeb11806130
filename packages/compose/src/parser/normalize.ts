import { didYouMean } from '@pctl/core/provider';
import type { Loading } from '../base/loading';
import {
  brokenNode,
  fingerprint,
  itemsOf,
  join,
  type Kind,
  type MapNode,
  mapChildren,
  type Node,
  type NodeOf,
  quoted,
} from '../base/node';
import { type Folders, memberShape, type Shape } from '../schema/shape';

/** Enough for one range of every port there is, and no more. */
const VALUES_PER_PORT = 14;
const NAME = /^[\w.-]+$/;
const KIND_NAMES: Record<Kind, string> = {
  string: 'text',
  int: 'a number',
  float: 'a number',
  bool: 'true or false',
  null: 'nothing',
  list: 'a list',
  map: 'a map',
  broken: 'an invalid value',
};

function describeMismatch(node: Node, { accepts, unitExample }: Shape): string {
  const wanted = new Set(accepts.filter((kind) => kind !== 'null').map((kind) => KIND_NAMES[kind]));
  const received = node.kind === 'float' && accepts.includes('int') ? 'a fraction' : KIND_NAMES[node.kind];
  let advice = '';
  if (node.kind === 'null') advice = '; give a value or remove the key';
  else if (unitExample && /^(int|float)$/.test(node.kind)) advice = `; add a unit, as in ${unitExample}`;
  else if (unitExample) advice = `; write it like ${unitExample}`;
  else if (node.kind !== 'list' && accepts.includes('string')) advice = '; if it is text, put it in quotes';
  return `Expected ${[...wanted].join(' or ')}, received ${received}${advice}`;
}

const PROVIDER_OPTION = /^(host|user|key|sudo|proxy|context|namespace|cluster)$/;

function describeUnknown(key: string, fields: object, member: Node, path: string): string {
  const looksLikeService = !path && member.kind === 'map' && (member.value.has('image') || member.value.has('build'));
  if (looksLikeService) return 'Unknown key; services belong under "services"';
  const known = Object.keys(fields);
  const isOurs = /(^|\.)x-pctl(\.|$)/.test(path);
  if (key === 'domain' && (isOurs || /^services\.[^.]+$/.test(path)))
    return 'Unknown key; a domain belongs under "x-pctl" in its service';
  if (isOurs && PROVIDER_OPTION.test(key)) return `Unknown key; it belongs under "options" in "provider"`;
  const otherwise = isOurs ? `; the keys here are ${known.join(', ')}` : '; start it with "x-" if it is your own';
  return `Unknown key${didYouMean(key, known) || otherwise}`;
}

/** Checks a value against its shape and writes out its short forms. What is wrong is reported and marked broken. */
export class Normalizer {
  /** A `partial` value is still to be merged with another: what is wrong with it is left for then. */
  constructor(
    private readonly loading: Loading,
    private readonly partial = false,
  ) {}

  run(written: Node, shape: Shape, path: string): Node {
    if (shape.opaque || written.kind === 'broken' || written.tag === 'reset') return written;
    const whole = written.kind === 'float' && Number.isInteger(written.value) && shape.accepts.includes('int');
    if (!whole && !shape.accepts.includes(written.kind))
      return this.#refuse(written, path, describeMismatch(written, shape));

    // The items of a list are checked as written, since its long form may be a map.
    const node = written.kind === 'list' ? this.#list(written, shape, path) : written;
    const long = this.loading.attempt(node, path, () => {
      if (!this.partial) shape.check?.(node);
      return shape.expand?.(node) ?? node;
    });
    if (!long) return brokenNode(node);
    if (long.kind === 'map') return this.#map(long, shape, path);
    return long.kind === 'list' && node.kind !== 'list' && shape.items ? this.#list(long, shape, path) : long;
  }

  #refuse(node: Node, path: string, message: string): Node {
    if (this.partial) return node;
    this.loading.error(node, path, message);
    return brokenNode(node);
  }

  #list(node: NodeOf<'list'>, shape: Shape, path: string): Node {
    const { items, identity, distinct } = shape;
    if (!items) return node;
    const collapse = (members: readonly Node[]): readonly Node[] =>
      identity ? [...new Map(members.map((item) => [identity(item) ?? item, item])).values()] : members;
    // An item that a later one overrides is never checked. It only keeps the place, and the later one still comes last.
    const winners = new Map(identity ? node.value.map((item, index) => [identity(item), index]) : []);
    const winnerOf = (item: Node, index: number): number => {
      const key = identity?.(item);
      return key === undefined ? index : (winners.get(key) ?? index);
    };
    const seen = new Set<string>();
    const value = node.value.map(winnerOf).flatMap((index) => {
      const item = node.value[index] as Node;
      if (distinct && item.kind !== 'broken' && seen.size === seen.add(fingerprint(item)).size) {
        return this.#refuse(item, join(path, index), `${quoted(item, item.value)} is listed twice; remove one`);
      }
      const long = this.run(item, items, join(path, index));
      if (long.kind !== 'list' || item.kind === 'list') return long;
      this.loading.spend(item, long.value.length * VALUES_PER_PORT);
      return itemsOf(long);
    });
    return { ...node, value: collapse(value) };
  }

  #map(node: MapNode, shape: Shape, path: string): Node {
    const result = mapChildren(node, (member, key) => {
      const inner = memberShape(shape, node, key);
      if (shape.named && !NAME.test(key)) {
        this.#refuse(member, path, `${quoted(member, key)} is not a name; use letters, digits, ".", "_" and "-"`);
        return this.partial ? member : undefined;
      }
      if (inner) return this.run(member, inner, join(path, key));
      if (key.startsWith('x-') || this.partial) return member;
      if (!shape.open) this.#refuse(member, join(path, key), describeUnknown(key, shape.fields ?? {}, member, path));
      return undefined;
    });
    const missing = shape.required?.filter((key) => !node.value.has(key)) ?? [];
    return missing.length > 0 ? this.#refuse(result, path, `Needs ${missing.join(' and ')}`) : result;
  }
}

/** Makes paths absolute. With `complete`, fills in defaults first, since some of those are paths. */
export function anchor<N extends Node>(node: N, shape: Shape, folders: Folders, complete: boolean): N;
export function anchor(node: Node, shape: Shape, folders: Folders, complete: boolean): Node {
  const filled = complete && shape.defaults && node.kind === 'map' ? shape.defaults(node) : node;
  return mapChildren(shape.anchor?.(filled, folders) ?? filled, (member, key) => {
    const inner = memberShape(shape, node, key);
    return inner ? anchor(member, inner, folders, complete) : member;
  });
}
