import { NO_PARENT, type Address, type Place } from '#core/address.ts';
import type { Labels } from '#core/labels.ts';
import { covers, touches, type Scope } from '#server/base/access/scopes.ts';
import { collator } from '#server/base/compare.ts';
import type { ClusterConfig } from '#server/base/config/clusters.ts';
import type { Connections } from '../connections/connections.ts';
import { placesUnder } from '../connections/parents.ts';
import { isClusterless, joinParts, scopeOf, type Part } from './join.ts';
import { nameGroups, namesOf } from './names.ts';

export interface Cluster {
  name: string;
  /** Those of its entry in the configuration. */
  labels: Labels;
  members: Scope[];
  parts: Part[];
  /** Its resources lie in `scopes`, apart from those in `except`, which the configuration gives to other clusters. */
  scopes: Scope[];
  except: Scope[];
}

export interface Placement {
  cluster: string;
  labels: Labels;
}

/** What the index has learnt of one connection's clusters. */
export interface ConnectionClusters {
  connection: string;
  parts: Part[];
  /** Its provider has not yet said which clusters it has. */
  isUnread: boolean;
  /** The kinds whose parents have not been read. */
  unlisted?: string[];
}

type Target = Place & Partial<Pick<Address, 'id'>>;

interface Layout {
  byName: Map<string, Cluster>;
  /** For each connection: the members that can cover it, and the cluster of each parent. */
  byConnection: Map<
    string,
    { members: [Scope, Cluster][]; byParent: Map<string | undefined, Cluster>; unlisted?: string[] }
  >;
  unread: string[];
  /** By the index's own objects. Null for a place whose resources can differ. */
  placements: WeakMap<Place, Placement | null>;
}

function layOut(found: ConnectionClusters[], configured: ClusterConfig[]): Layout {
  const groups = joinParts(
    found.flatMap(({ parts }) => parts),
    configured,
  );
  const definitionsIn = (parts: Part[]): Scope[] => parts.flatMap(({ definitions = [] }) => definitions);
  const clusters = [...nameGroups(groups)]
    .map(([name, { configured: entry, parts }]): Cluster => {
      const { labels = {}, members = [] } = entry ?? {};
      const except = configured
        .flatMap((other) => (other === entry ? [] : other.members))
        .filter((member) => parts.some(({ connection, parent }) => touches(member, { connection, parent })));
      const own = definitionsIn(parts);
      // A resource that defines a cluster has no parent, so the scope for "no cluster" would cover it too.
      const others = parts.some(isClusterless) ? definitionsIn(found.flatMap((each) => each.parts)) : [];
      return {
        name,
        labels,
        members,
        parts,
        scopes: [...members, ...parts.map(scopeOf), ...own],
        except: [...except, ...others.filter((scope) => !own.includes(scope))],
      };
    })
    .toSorted((a, b) => collator.compare(a.name, b.name));

  const byConnection: Layout['byConnection'] = new Map();
  const members = clusters.flatMap((cluster) =>
    cluster.members.map((scope): [Scope, Cluster] => [scope, cluster]),
  );
  for (const { connection, unlisted } of found) {
    const own = members.filter(([scope]) => touches(scope, { connection }));
    byConnection.set(connection, { members: own, byParent: new Map(), unlisted });
  }
  for (const cluster of clusters)
    for (const { connection, parent } of cluster.parts)
      byConnection.get(connection)?.byParent.set(parent, cluster);
  return {
    byName: new Map(clusters.map((cluster) => [cluster.name, cluster])),
    byConnection,
    unread: found.filter(({ isUnread }) => isUnread).map(({ connection }) => connection),
    placements: new WeakMap(),
  };
}

/** Which cluster each resource serves. It asks no provider: it is worked out from the configuration and the index. */
export class Clusters {
  /** It grows whenever a resource's cluster or labels may have changed. */
  revision = 0;
  readonly #connections: Connections;
  readonly #discover: () => ConnectionClusters[];
  #configured: ClusterConfig[] = [];
  #known: Layout | undefined;

  constructor(connections: Connections, discover: () => ConnectionClusters[]) {
    this.#connections = connections;
    this.#discover = discover;
  }

  configure(clusters: ClusterConfig[]): void {
    this.#configured = clusters;
    this.forget();
  }

  /** A connection or its parents have changed. */
  forget(): void {
    this.#known = undefined;
    this.revision++;
  }

  /** By name. */
  all(): Cluster[] {
    return [...this.#layout.byName.values()];
  }

  /** Also by a name that one of its parts has or would have, so that a link outlives a join or a namesake. */
  find(name: string): Cluster | undefined {
    const exact = this.#layout.byName.get(name);
    if (exact) return exact;
    const [only, ...others] = this.all().filter(({ parts }) =>
      parts.some((part) => namesOf(part).includes(name)),
    );
    return others.length === 0 ? only : undefined;
  }

  /** The cluster and labels of a resource, or of one that would be created at a place. */
  of(target: Target): Placement {
    const { connection, parent } = target;
    const cluster = this.#clusterAt(target);
    const labels = this.#connections.find(connection)?.labels;
    return {
      cluster: cluster?.name ?? (parent === NO_PARENT ? connection : parent),
      labels: { ...labels, ...cluster?.labels },
    };
  }

  /** The same for a resource in the index, fast enough to ask about them all. The answer is shared. */
  ofIndexed({ address, shared }: { address: Address; shared: { place: Place } }): Placement {
    return this.ofAllAt(shared.place) ?? this.ofOne(address);
  }

  /** `of`, remembered for this address object. */
  ofOne(address: Address): Placement {
    const { placements } = this.#layout;
    const known = placements.get(address);
    if (known) return known;
    const placement = this.of(address);
    placements.set(address, placement);
    return placement;
  }

  /** What all the resources at a place have. Undefined where that can depend on their ids. */
  ofAllAt(place: Place): Placement | undefined {
    const { placements, byConnection } = this.#layout;
    const known = placements.get(place);
    if (known !== undefined) return known ?? undefined;
    const { members = [] } = byConnection.get(place.connection) ?? {};
    const dependsOnId =
      placesUnder(this.#connections, { ...place, id: '' }).length > 0 ||
      members.some(([scope]) => touches(scope, place) && !covers(scope, place));
    const placement = dependsOnId ? undefined : this.of(place);
    placements.set(place, placement ?? null);
    return placement;
  }

  /** Why `of` may be wrong for now, in words that name nothing else. Whatever relies on a label should then refuse. */
  doubtAbout(target: Target): string | undefined {
    const cluster = this.#clusterAt(target);
    const { unlisted = [] } = this.#layout.byConnection.get(target.connection) ?? {};
    const isUnplaced = (place: Place): boolean => unlisted.includes(place.kind) && !this.#clusterAt(place);
    if (placesUnder(this.#connections, target).some(isUnplaced)) return 'Its cluster has not been read yet.';
    if (cluster && cluster.members.length > 0) return undefined;
    if (!cluster) return 'Its cluster has not been read yet.';
    // Only a join with a configured cluster can bring other labels, and only an identifier can prove one.
    if (cluster.parts.every(({ identifiers }) => identifiers.length === 0)) return undefined;
    const labelled = this.all().filter(({ labels }) => Object.keys(labels).length > 0);
    const { unread } = this.#layout;
    const mayYetJoin = labelled.some(({ members }) =>
      unread.some((connection) => members.some((member) => touches(member, { connection }))),
    );
    return mayYetJoin
      ? 'A connection that may put it in a labelled cluster has not been read yet. List it among the members of a cluster to settle that.'
      : undefined;
  }

  #clusterAt(target: Target): Cluster | undefined {
    // A resource that is a parent goes with its children. One that is still to be created has none.
    const [children] = placesUnder(this.#connections, target);
    const ofChildren = children && this.#clusterAt(children);
    if (ofChildren) return ofChildren;
    const known = this.#layout.byConnection.get(target.connection);
    const listed = known?.members.find(([scope]) => covers(scope, target))?.[1];
    return listed ?? known?.byParent.get(undefined) ?? known?.byParent.get(target.parent);
  }

  get #layout(): Layout {
    return (this.#known ??= layOut(this.#discover(), this.#configured));
  }
}
