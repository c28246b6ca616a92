import { http, type RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { pageOf } from '../../../kit/imitation.ts';
import { nameOf } from '../../overlays/karpenter/nodes.ts';
import { textAt } from '../../../kit/read.ts';
import type { State } from '../records.ts';
import { SERVER } from '../replies.ts';
import type { Storage } from '../state.ts';
import { nodeClaimsOf } from './drift.ts';
import { budgetsOf, daemonPods, daemonSets, podOf, volumeClaimsOf, volumesOf } from './objects.ts';

function pods({ workloads, nodes, otherNodes = [] }: State, query: URLSearchParams): JsonObject[] {
  const own = (workloads ?? []).flatMap((workload) =>
    workload.nodes.map((_, index) => podOf(workload, index)),
  );
  if (query.get('fieldSelector')?.includes('spec.nodeName='))
    return own.filter((pod) => !textAt(pod, '/spec/nodeName'));
  return workloads ? [...own, ...daemonPods([...nodes.map(nameOf), ...otherNodes])] : [];
}

const LISTS: Record<string, (state: State, query: URLSearchParams) => JsonObject[]> = {
  'api/v1/pods': pods,
  'api/v1/persistentvolumeclaims': ({ workloads = [] }) => workloads.flatMap(volumeClaimsOf),
  'api/v1/persistentvolumes': ({ workloads = [] }) => workloads.flatMap(volumesOf),
  'apis/apps/v1/daemonsets': ({ workloads }) => (workloads ? daemonSets() : []),
  'apis/policy/v1/poddisruptionbudgets': ({ workloads = [] }) => workloads.flatMap(budgetsOf),
  'apis/karpenter.sh/v1/nodeclaims': ({ nodes, objects }) => nodeClaimsOf(nodes, objects),
};

/** The lists that say what runs on the nodes. Each is made afresh from the sandbox's few workloads. */
export const workloadHandlers = (storage: Storage): RequestHandler[] =>
  Object.entries(LISTS).map(([path, list]) =>
    http.get(`${SERVER}/${path}`, ({ request }) => {
      const query = new URL(request.url).searchParams;
      storage.runControllers();
      const { items, next } = pageOf(
        list(storage.state, query),
        query.get('continue'),
        Number(query.get('limit') ?? Infinity),
      );
      return Response.json({ metadata: { continue: next }, items });
    }),
  );
