import type { Denials } from '#core/api/resources.ts';
import { getAt } from '#core/pointer.ts';
import type { Api } from './client/api.ts';
import { cached } from '../kit/cached.ts';
import { idOf, type ResourceType } from './client/discovery.ts';

type Write = keyof Denials;
type Target = { namespace?: string; name?: string };

const VERBS: Record<Write, string> = { create: 'create', update: 'patch', delete: 'delete' };
const REVIEWS = ['apis', 'authorization.k8s.io', 'v1', 'selfsubjectaccessreviews'];
const REMEMBER_MS = 60_000;

export type Access = (writes: Write[], target: Target) => Promise<Denials>;

/** Whether the connection's account may do something. Undefined when the cluster does not say. */
export async function reviewAccess(
  api: Api,
  resourceAttributes: Target & { verb: string; group: string; resource: string },
): Promise<boolean | undefined> {
  const body = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes },
  };
  const reply = await api
    .http({ method: 'POST', url: api.url(REVIEWS), body }, { safe: true })
    .catch(() => null);
  const allowed = getAt(reply?.json, '/status/allowed');
  return typeof allowed === 'boolean' ? allowed : undefined;
}

/** Asks the cluster which writes the connection's account may make. */
export function createAccess(api: Api, type: ResourceType): Access {
  const allows = cached(REMEMBER_MS, async (question) => {
    const attributes = { group: type.group, resource: type.plural, ...JSON.parse(question) };
    // Without an answer the write is offered, and the server decides.
    return (await reviewAccess(api, attributes)) ?? true;
  });

  async function may(verb: string, { namespace, name }: Target): Promise<boolean> {
    // From wide to narrow, so that one answer usually covers every resource.
    for (const scope of [{}, { namespace }, { namespace, name }]) {
      if (await allows(JSON.stringify({ verb, ...scope }))) return true;
    }
    return false;
  }

  return async (writes, target) => {
    const where = target.namespace ? ` in the namespace ${target.namespace}` : '';
    const denials = await Promise.all(
      writes.map(async (write) => {
        const reason = `The connection's account may not ${VERBS[write]} ${idOf(type)}${where}.`;
        return (await may(VERBS[write], target)) ? [] : [[write, reason] as const];
      }),
    );
    return Object.fromEntries(denials.flat());
  };
}
