import { http } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { pageOf } from '../../kit/imitation.ts';
import { kubernetes } from '../index.ts';
import { failure, SERVER } from '../sandbox/replies.ts';
import { podOf } from './pods.ts';

/** `name` is `namespace/name`. Its owner is a ReplicaSet of the Deployment `owner`, if one is given. */
export function runningPod(
  name: string,
  nodeName: string | undefined,
  spec = {},
  { owner = '', ...metadata } = {},
) {
  const [namespace, own] = name.split('/');
  const ownerReferences = owner ? [{ kind: 'ReplicaSet', name: `${owner}-abc12`, controller: true }] : [];
  return {
    metadata: {
      namespace,
      name: own,
      ownerReferences,
      labels: { app: owner, 'pod-template-hash': 'abc12' },
      ...metadata,
    },
    ...podOf({ nodeName, ...spec }),
    status: { phase: nodeName ? 'Running' : 'Pending', conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

/** A Kubernetes sandbox whose pods, budgets and volumes a test sets, by their plurals. `'forbidden'` refuses a list. */
export function podCluster(provider = kubernetes) {
  const lists: Record<string, JsonObject[] | 'forbidden'> = {};
  const listing = http.get(`${SERVER}/*`, ({ request }) => {
    const { pathname, searchParams } = new URL(request.url);
    const plural = pathname.split('/').at(-1)!;
    const list = lists[plural];
    if (list === 'forbidden') return failure(403, 'Forbidden', `cannot list resource "${plural}"`);
    if (!list) return undefined;
    const { items, next } = pageOf(
      list,
      searchParams.get('continue'),
      Number(searchParams.get('limit') ?? Infinity),
    );
    return Response.json({ metadata: { continue: next }, items });
  });
  const { sandbox } = provider;
  const handlers: typeof sandbox.handlers = (store) => [listing, ...sandbox.handlers(store)];
  return { lists, provider: { ...provider, sandbox: { ...sandbox, handlers } } };
}
