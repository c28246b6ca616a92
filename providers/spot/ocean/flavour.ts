import type { KindSummary, Starter } from '#core/api/kinds.ts';
import type { Fact } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import type { RequestParts } from '../client.ts';

/** All that sets one kind of Ocean cluster apart from the others. */
export interface ClusterFlavour {
  summary: KindSummary;
  schema: Schema;
  facts: (document: JsonObject) => Fact[];
  options?: { update: Schema };
  /** Spot can draft it from the cloud's own cluster, at `cluster/ROUTE/import`. */
  importer?: { route: string; starter: Starter; request(parameters: JsonObject): RequestParts };
}

/** All that sets one kind of virtual node group apart from the others. */
export interface Flavour {
  summary: KindSummary;
  schema: Schema;
  /** What its groups belong to, and inherit from. */
  cluster: ClusterFlavour;
  /** The path under which Spot serves its clusters and groups. */
  base: string[];
  /** The groups' path segment, which also wraps a request's body. */
  collection: 'virtualNodeGroup' | 'launchSpec';
  /** Where a cluster names its region or zone. */
  location: Pointer;
  /** Where a cluster holds what an unset field inherits, by the field's pointer. */
  inherits: Record<Pointer, Pointer>;
  /** Fields that a group may set only while its cluster sets none of these. */
  yieldsTo: Record<Pointer, Pointer[]>;
  facts(document: JsonObject): Fact[];
  /** The field that caps the number of nodes. */
  maxNodes?: Pointer;
  /** The cluster's route that lists nodes, and the query parameter that narrows it to one group. */
  nodes: { route: string; filter: string; limit: string };
  /** Each write's options. They are sent as query parameters of the same names. */
  options: Partial<Record<'create' | 'update' | 'delete', Schema>>;
  /** Spot can draft a group from one of the cluster's node pools. */
  importsNodePools?: boolean;
  /** The optional settings that its rolls take, beyond those that every roll does. */
  rollSettings: ('respectPdb' | 'respectRestrictScaleDown' | 'disableLaunchSpecAutoScaling')[];
}
