import type { Address } from '#core/address.ts';
import type { BrokenPolicy } from '#core/api/policies.ts';
import type { JsonObject } from '#core/json.ts';
import { isDenied, needsApproval } from '#core/policies.ts';
import type { Stored } from '#providers/provider.ts';
import { GatewayError } from '#server/base/gateway-error.ts';
import { versionOf } from '#server/base/redaction/resource.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { judge, type Facts } from '../policies/judge.ts';
import { placementOf, policiesAt } from '../policies/match.ts';
import { authorOf, type Context } from './context.ts';

/** The policies that a write would break. `intended` is the merged document, as it would be written. */
export async function brokenPolicies(
  context: Context,
  { action, address }: { action: string; address: Address },
  { current, intended }: { current?: Stored; intended?: JsonObject },
  plan: Facts['plan'],
): Promise<BrokenPolicy[]> {
  const { schema, redactor, typedSecrets } = context;
  const policies = policiesAt(context.sources, address);
  if (policies.length === 0) return [];

  const secrets = [...typedSecrets, ...redactor.typed];
  const visible = (document?: JsonObject): JsonObject | undefined =>
    document && versionOf(schema, { document }, secrets).document;
  return judge(policies, {
    action,
    address,
    placement: await placementOf(context.sources, address),
    schema,
    draft: visible(intended),
    old: visible(current?.document),
    plan: redactCopies(plan, secrets),
    actor: authorOf(context, address),
  });
}

/** An approval lifts the need for one, and never a denial. */
export function enforcePolicies({ change }: Context, policies: BrokenPolicy[]): void {
  const refusal = (outcome: BrokenPolicy['outcome'], lead: string): string => {
    const reasons = policies
      .filter((policy) => policy.outcome === outcome)
      .map(({ name, message, reason }) => [`"${name}":`, message, reason].filter(Boolean).join(' '));
    return `Nothing was written: ${lead}. ${reasons.join(' ')}`;
  };
  if (isDenied(policies))
    throw new GatewayError('policy-denied', refusal('deny', 'a policy forbids this'), { policies });
  if (needsApproval(policies) && !change?.approved) {
    const detail = refusal('approval', 'this needs an approval, so propose it as a change');
    throw new GatewayError('approval-required', detail, { policies });
  }
}
