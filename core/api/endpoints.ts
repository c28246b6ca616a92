import type { Segments } from '../address.ts';
import type { JsonObject } from '../json.ts';
import type { ChangePage, StoredChange } from './changes.ts';
import type { Cluster, ClusterList, Relations } from './clusters.ts';
import type { ExportedFile, ImportResult } from './code.ts';
import type { ConnectionSummary, Session } from './connections.ts';
import type { CostBreakdown, CostTrend, EstateSavings } from './costs.ts';
import type { GitSource } from './git.ts';
import type { HistoryEntry, HistoryPage, PastVersion } from './history.ts';
import type { Activity, KindDescription, Parent, ResourceOperation } from './kinds.ts';
import type { EstateCost, MachineChange, MachinePage, NodeCost } from './machines.ts';
import type { PolicyCheck } from './policies.ts';
import type { Overview } from './overview.ts';
import type { PlacePage } from './places.ts';
import type { NodeList, Resource, ResourcePage, SavedResource } from './resources.ts';
import type { PendingPods, PodAdmission, Rollout } from './workloads.ts';
import type { ActionResult } from './writes.ts';

/**
 * The answer of each route under `/api/v1/` that the app calls, dry runs aside.
 * The compiler holds the route's `responses` to its line, and gives the app's calls their types from it.
 */
export interface Endpoints {
  'GET session': Session;
  'GET connections': { items: ConnectionSummary[] };
  'POST refresh': undefined;
  'GET overview': Overview;
  'GET places': PlacePage;
  'POST sandbox/reset': undefined;
  'POST sandbox/pull-requests/:number/:decision': undefined;

  'GET clusters': ClusterList;
  'GET clusters/:name': Cluster;

  'GET kinds/:connection/:kind': KindDescription;
  'GET kinds/:connection/:kind/parents': { items: Parent[] };
  'POST kinds/:connection/:kind/starters/:name': { draft: JsonObject };

  'GET resources': ResourcePage;
  'GET resources/:connection/:kind/:parent/:id': Resource;
  'GET resources/:connection/:kind/:parent/:id/nodes': NodeList;
  'GET resources/:connection/:kind/:parent/:id/activity': Activity;
  'GET resources/:connection/:kind/:parent/:id/relations': Relations;
  'GET resources/:connection/:kind/:parent/:id/rollout': Rollout;
  'POST admission/:connection/:kind/:parent/:id': PodAdmission;
  'GET pending': PendingPods;
  'GET resources/:connection/:kind/:parent/:id/source': GitSource;
  'GET operations': { items: ResourceOperation[] };

  'POST resources/:connection/:kind/:parent': SavedResource;
  'PUT resources/:connection/:kind/:parent/:id': SavedResource;
  'DELETE resources/:connection/:kind/:parent/:id': undefined;
  'POST resources/:connection/:kind/:parent/:id/actions/:name': ActionResult;

  'POST policies/:connection/:kind/:parent': PolicyCheck;
  'POST policies/:connection/:kind/:parent/:id': PolicyCheck;

  'GET changes': ChangePage;
  'POST changes': StoredChange;
  'GET changes/:change': StoredChange;
  'POST changes/:change/approve': StoredChange;
  'POST changes/:change/reject': StoredChange;
  'POST changes/:change/apply': StoredChange;
  'POST changes/:change/stop': StoredChange;
  'POST changes/:change/revert': StoredChange;

  'GET history': HistoryPage;
  'GET history/actors': { items: string[] };
  'GET history/overwritten': { items: HistoryEntry[] };
  'GET resources/:connection/:kind/:parent/:id/history': HistoryPage;
  'GET resources/:connection/:kind/:parent/:id/history/:entry/:side': PastVersion;

  'POST machines/:connection/:kind/:parent': MachinePage;
  'POST machines/:connection/:kind/:parent/comparison': MachineChange;

  'GET costs': EstateCost;
  'GET costs/breakdown': CostBreakdown;
  'GET costs/trend': CostTrend;
  'GET savings': EstateSavings;
  'GET resources/:connection/:kind/:parent/:id/cost': NodeCost;

  'POST code/import': ImportResult;
  'POST code/:connection/:kind/:parent/export': { items: ExportedFile[] };
  'POST code/:connection/:kind/:parent/:id/export': { items: ExportedFile[] };
}

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** A route as the app writes it: each run of parameters becomes one `Segments`. */
type Filled<Route> = Route extends `${infer Head}:${string}/${infer Tail}`
  ? Tail extends `:${string}`
    ? Filled<`${Head}${Tail}`>
    : `${Head}${Segments}/${Filled<Tail>}`
  : Route extends `${infer Head}:${string}`
    ? `${Head}${Segments}`
    : Route & string;

type PathIn<Route, M extends Method> = Route extends `${M} ${infer Path}` ? Filled<Path> : never;

/** The paths that take a method, or only those among them that give a certain answer. */
export type ApiPath<M extends Method, Answer = unknown> = {
  [Route in keyof Endpoints]: Endpoints[Route] extends Answer ? PathIn<Route, M> : never;
}[keyof Endpoints];

export type AnswerOf<M extends Method, Path> = {
  [Route in keyof Endpoints]: Path extends PathIn<Route, M> ? Endpoints[Route] : never;
}[keyof Endpoints];
