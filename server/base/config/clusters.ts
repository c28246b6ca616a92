import { z } from 'zod';
import { isObject } from '#core/json.ts';
import type { Labels } from '#core/labels.ts';
import { formatScope, intersect, type Scope } from '../access/scopes.ts';
import type { InputError } from '../input-errors.ts';

export interface ClusterConfig {
  name: string;
  labels: Labels;
  members: Scope[];
}

const LABEL_KEY = /^[^\s=]+$/;

/** Not `z.record`, which would drop a `__proto__` key. */
export const labels = z
  .custom<Labels>(isObject, 'must be a map, such as { env: prod }')
  .superRefine((map, context) => {
    for (const [key, value] of Object.entries(map)) {
      const report = (message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      if (!LABEL_KEY.test(key)) report('is not a label: its key must not be empty, or hold a space or "="');
      else if (typeof value !== 'string' && value !== null)
        report('must be text: put a number, true or false in quotes');
      else if (!value) report('must not be empty');
    }
  })
  .default({});

// A browser would resolve "." and ".." in the address of the cluster's page.
export const clusterName = z.string().regex(/^(?!\.\.?$)\S(.*\S)?$/, 'must be a name, such as "shop-eu"');

function unknownConnection(id: string, known: string[]): string {
  const cutShort = known.find((other) => other.startsWith(`${id}/`));
  if (cutShort)
    return `names no connection: a "/" inside an id is written %2F, as in ${formatScope([cutShort])}`;
  const [contexts, all] = [known.filter((other) => other.startsWith(`${id}.`)), known];
  const choices = (contexts.length > 0 ? contexts : all).map((other) => formatScope([other]));
  const listed = choices.length > 10 ? [...choices.slice(0, 10), '…'] : choices;
  return `there is no connection "${id}": ${listed.length > 0 ? `use one of ${listed.join(', ')}` : 'add it'}`;
}

/** What is wrong between clusters, or between a cluster and the connections. */
export function clusterErrors(clusters: ClusterConfig[], connectionIds: string[]): InputError[] {
  return clusters.flatMap(({ name, members }, index) => {
    const earlier = clusters.slice(0, index);
    const errors = members.flatMap((member, position): InputError[] => {
      const path = ['clusters', index, 'members', position];
      const [id] = member;
      if (typeof id === 'string' && !connectionIds.includes(id))
        return [{ path, message: unknownConnection(id, connectionIds) }];
      return earlier.flatMap((other) =>
        other.members
          .filter((theirs) => intersect(member, theirs))
          .map((theirs) => ({
            path,
            message: `"${formatScope(member)}" overlaps "${formatScope(theirs)}" of the cluster "${other.name}": a resource is in one cluster only`,
          })),
      );
    });
    if (!earlier.some((other) => other.name === name)) return errors;
    const message = `"${name}" is used twice: choose another, or list all its members in one entry`;
    return [{ path: ['clusters', index, 'name'], message }, ...errors];
  });
}
