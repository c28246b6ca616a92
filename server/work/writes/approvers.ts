import type { Address } from '#core/address.ts';
import { joinWords } from '#core/validation/wording.ts';
import type { AuthConfig } from '#server/base/config/schema.ts';
import { covers } from '#server/base/access/scopes.ts';

/** Who can approve what `author` proposes for these targets, in a sentence. */
export function approversOf({ oidc }: AuthConfig, author: string, targets: Partial<Address>[]): string {
  const editors = (oidc?.grants ?? []).filter(({ role }) => role === 'editor');
  const groups = [...new Set(editors.map(({ group }) => group))].filter((name) => {
    const scopes = editors.filter(({ group }) => group === name).flatMap((grant) => grant.scopes);
    return targets.every((target) => scopes.some((scope) => covers(scope, target)));
  });
  const what = targets.length === 1 ? 'this resource' : 'all of these resources';
  const examples = groups.length > 0 ? `, such as a member of ${joinWords(groups, 'or')},` : '';
  return `Any editor of ${what}${examples} can approve, except the author (${author}).`;
}
