import { z } from 'zod';
import type { Issue } from '#core/issue.ts';
import { toPointer, type Pointer } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { failureOfStatus, type Reply } from '../kit/http.ts';

const refusal = z.object({
  response: z.object({
    errors: z
      .array(z.object({ code: z.string().nullish(), message: z.string(), field: z.string().nullish() }))
      .nullish(),
  }),
});

/** Spot reports a missing object as 400 with one of these codes, which its Terraform provider also reads. */
const NOT_FOUND = new Set([
  'CANT_GET_OCEAN_LAUNCH_SPEC',
  'CANT_GET_OCEAN_ECS_LAUNCH_SPEC',
  'CANT_GET_OCEAN_CLUSTER',
  'CLUSTER_DOESNT_EXIST',
  'GROUP_DOESNT_EXIST',
]);
const WRONG_STATE = new Set(['CLUSTER_HAS_NO_ACTIVE_INSTANCES', 'CANT_ROLL_CAPACITY_BELOW_MINIMUM']);
const WRAPPERS = new Set(['virtualNodeGroup', 'launchSpec', 'cluster', 'group', 'roll']);
/** Their keys may hold dots, so the rest of a dotted path is one key. */
const MAPS = new Set(['labels', 'tags']);

/** `body:launchSpec.taints[0].key` is `/taints/0/key`. */
function pointerOf(field: string): Pointer {
  const keys = field
    .slice('body:'.length)
    .replaceAll(/\[(\d+)\]/g, '.$1')
    .split('.');
  const [wrapper = '', top = '', ...rest] = keys;
  if (!WRAPPERS.has(wrapper)) return toPointer(keys);
  if (wrapper === 'virtualNodeGroup' && MAPS.has(top) && rest.length > 0)
    return toPointer([top, rest.join('.')]);
  return toPointer(keys.slice(1));
}

export function explain(reply: Reply): ProviderError | undefined {
  const response = refusal.safeParse(reply.json).data?.response;
  if (!response || reply.status === 401) return undefined;
  // Only the codes above say that an object is missing. A 404 is about the route.
  const failure = reply.status === 404 ? 'bad-reply' : failureOfStatus(reply.status);
  const errors = response.errors ?? [];
  if (errors.length === 0) {
    const isTelling = reply.status < 500 && failure !== 'forbidden';
    return isTelling
      ? new ProviderError(failure, `Spot answered ${reply.status} and gave no reason.`)
      : undefined;
  }
  const said = errors.map(({ message }) => message).join('; ');
  const codes = errors.map(({ code }) => code ?? '');
  if (reply.status >= 500) return new ProviderError('bad-reply', said);
  if (codes.some((code) => NOT_FOUND.has(code))) return new ProviderError('not-found', `Spot: ${said}`);
  if (codes.some((code) => WRONG_STATE.has(code))) return new ProviderError('conflict', `Spot: ${said}`);

  const unexplained = reply.status === 400 && codes.every((code) => code === '');
  const advice = unexplained ? ' (A token without write permission can get this answer.)' : '';
  const issues = errors.map(({ message, field }): Issue => ({
    path: field?.startsWith('body:') ? pointerOf(field) : '',
    message: message + advice,
    severity: 'error',
  }));
  return new ProviderError(failure, `Spot refused: ${said}${advice}`, { issues });
}
