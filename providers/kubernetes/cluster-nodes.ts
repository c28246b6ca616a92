import { setTimeout as sleep } from 'node:timers/promises';
import type { Node } from '#core/api/resources.ts';
import type { Json } from '#core/json.ts';
import type { NodeFacts } from '#core/scheduling/pods.ts';
import { NODES_SHARED_MS } from '../kit/nodes.ts';
import type { Api } from './client/api.ts';
import { HEALTHY_MS, watch, type WatchEvent } from './client/watch.ts';
import { toNode } from '../kit/kubernetes-node.ts';
import { factsOfNode } from './pods/node-facts.ts';
import { listAt, textAt } from '../kit/read.ts';

const PATH = ['api', 'v1', 'nodes'];
/** Karpenter labels each node with the name of its NodePool. Other nodes belong to no definition. */
const POOL_LABEL = 'karpenter.sh/nodepool';
/** A watch that nobody has read from for this long is not renewed. */
const IDLE_MS = 15 * 60_000;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;

const trim = (object: Json): [Node, NodeFacts] => [toNode(object), factsOfNode(object)];

/** The nodes at one version of the cluster, trimmed to what the console uses. */
class Snapshot {
  version: string | undefined;
  readonly facts = new Map<string, NodeFacts>();
  readonly #byPool = new Map<string, Map<string, Node>>();
  readonly #poolOf = new Map<string, string>();

  of(pool: string): Node[] {
    // In the server's order, however they arrived.
    return [...(this.#byPool.get(pool)?.values() ?? [])].toSorted((a, b) => (a.name < b.name ? -1 : 1));
  }

  put(node: Node, facts: NodeFacts): void {
    const pool = node.labels[POOL_LABEL];
    this.#remove(node.name);
    if (pool === undefined) return;
    this.facts.set(node.name, facts);
    this.#poolOf.set(node.name, pool);
    this.#byPool.set(pool, (this.#byPool.get(pool) ?? new Map<string, Node>()).set(node.name, node));
  }

  apply({ type, object }: WatchEvent): void {
    this.version = textAt(object, '/metadata/resourceVersion') ?? this.version;
    if (type === 'DELETED') this.#remove(textAt(object, '/metadata/name') ?? '');
    else if (type !== 'BOOKMARK') this.put(...trim(object));
  }

  #remove(name: string): void {
    this.#byPool.get(this.#poolOf.get(name) ?? '')?.delete(name);
    this.#poolOf.delete(name);
    this.facts.delete(name);
  }
}

/**
 * A cluster's nodes: listed once, then kept current by a watch. Without a watch, as when the account may not open
 * one, a list is shared only among those who ask at about the same time.
 */
export class ClusterNodes {
  readonly #api: Api;
  readonly #closed = new AbortController();
  #listed: { snapshot: Promise<Snapshot>; until: number } | undefined;
  /** Only while a watch is open. */
  #watched: Snapshot | undefined;
  /** Ends when the watch that is being renewed is open again, or has failed. */
  #renewal: Promise<unknown> | undefined;
  #watchFrom = 0;
  #pauseMs = 0;
  #askedAt = 0;

  constructor(api: Api) {
    this.#api = api;
  }

  get isWatched(): boolean {
    return this.#watched !== undefined;
  }

  async ofPools(pools: string[]): Promise<Node[]> {
    if (pools.length === 0) return [];
    const snapshot = await this.#current();
    return pools.flatMap((pool) => snapshot.of(pool));
  }

  async facts(): Promise<(name: string) => NodeFacts | undefined> {
    const { facts } = await this.#current();
    return (name) => facts.get(name);
  }

  close(): void {
    this.#closed.abort();
  }

  async #current(): Promise<Snapshot> {
    this.#askedAt = performance.now();
    await this.#renewal;
    return this.#watched ?? this.#sharedList();
  }

  #sharedList(): Promise<Snapshot> {
    if (this.#listed && performance.now() < this.#listed.until) return this.#listed.snapshot;
    const listed = { snapshot: this.#list(), until: Infinity };
    this.#listed = listed;
    listed.snapshot.then(
      (snapshot) => {
        listed.until = performance.now() + NODES_SHARED_MS;
        if (performance.now() >= this.#watchFrom) void this.#keepCurrent(snapshot);
      },
      () => (listed.until = 0),
    );
    return listed.snapshot;
  }

  async #list(): Promise<Snapshot> {
    const snapshot = new Snapshot();
    // Each page is trimmed as it comes, since a node's images alone take tens of kilobytes.
    const pages = await this.#api.mapPages(PATH, { labelSelector: POOL_LABEL }, (page) => ({
      version: textAt(page, '/metadata/resourceVersion'),
      nodes: listAt(page, '/items').map(trim),
    }));
    snapshot.version = pages[0]?.version;
    for (const trimmed of pages.flatMap(({ nodes }) => nodes)) snapshot.put(...trimmed);
    return snapshot;
  }

  async #keepCurrent(snapshot: Snapshot): Promise<void> {
    this.#watchFrom = Infinity;
    const began = performance.now();
    let isResumable = await this.#watchOnce(snapshot, () => {});
    while (isResumable && performance.now() - this.#askedAt < IDLE_MS) {
      let onOpen = (): void => {};
      const opened = new Promise<void>((resolve) => (onOpen = resolve));
      const ended = this.#watchOnce(snapshot, onOpen);
      this.#renewal = Promise.race([opened, ended, sleep(HEALTHY_MS, undefined, { ref: false })]);
      isResumable = await ended;
    }
    const longer = Math.min(Math.max(this.#pauseMs * 2, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
    this.#pauseMs = performance.now() - began > HEALTHY_MS ? 0 : longer;
    this.#watchFrom = performance.now() + this.#pauseMs;
  }

  /** True when another watch can go on from where this one ended. */
  async #watchOnce(snapshot: Snapshot, onOpen: () => void): Promise<boolean> {
    const began = performance.now();
    const ending = await watch(this.#api, PATH, {
      query: { labelSelector: POOL_LABEL, resourceVersion: snapshot.version },
      signal: this.#closed.signal,
      onOpen: () => {
        this.#watched = snapshot;
        onOpen();
      },
      onEvent: (event) => snapshot.apply(event),
    }).catch(() => 'broken');
    this.#watched = undefined;
    // The server has said that the list behind this watch is out of date.
    if (ending === 'expired' && this.#listed?.until !== Infinity) this.#listed = undefined;
    return ending === 'closed' && performance.now() - began > HEALTHY_MS;
  }
}
