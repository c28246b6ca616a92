import type { Address, Place } from '#core/address.ts';
import type { BrokenPolicy } from '#core/api/policies.ts';
import { diff } from '#core/diff.ts';
import { assess, gravest, verdictsOn, withImpact } from '#core/impact/assess.ts';
import { consequencesOf } from '#core/impact/consequences.ts';
import type { JsonObject } from '#core/json.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { changesBetween } from '#server/state/history/outside-changes.ts';
import { nameIn } from './context.ts';
import { authorAt, judge, replacedBy, type Facts } from '../policies/judge.ts';
import { placementOf, policiesAt, type PolicySources } from '../policies/match.ts';

/** The plan as far as the schema alone can tell it. */
function roughPlan(schema: Schema, before: JsonObject | undefined, after: JsonObject): Facts['plan'] {
  if (!before) {
    const changes = changesBetween(schema, undefined, after).map((change) =>
      withImpact(change, change.impact === 'none' ? 'none' : 'new-nodes'),
    );
    return { impact: 'new-nodes', disruptive: false, replacedNodes: 0, changes, options: {} };
  }
  const documents = { before, after };
  const differences = diff(schema, before, after);
  const causes = differences.flatMap((difference) => verdictsOn(schema, difference, documents));
  return {
    impact: gravest(causes.map(({ impact }) => impact)),
    disruptive: consequencesOf(causes).disruptive,
    replacedNodes: replacedBy(causes),
    changes: differences.map((difference) => assess(schema, difference, 'sensitive', documents)),
    options: {},
  };
}

/**
 * The rules that a draft breaks, for a form that is being typed into. It reads no resource, so it is cheap and only
 * advice: the plan judges the real write.
 */
export async function previewPolicies(
  sources: PolicySources,
  caller: Caller,
  target: Place | Address,
  documents: { base?: JsonObject; draft: JsonObject },
): Promise<BrokenPolicy[]> {
  const description = await (await sources.connections.kind(target)).describe();
  const { schema } = description;
  const draft = visibleDocument(schema, documents.draft);
  const old = documents.base && visibleDocument(schema, documents.base);
  const address = { id: nameIn(description, draft), ...target };
  const plan = roughPlan(schema, old, draft);
  if (old && plan.changes.length === 0) return [];
  return judge(policiesAt(sources, address), {
    action: old ? 'update' : 'create',
    address,
    placement: await placementOf(sources, address),
    schema,
    draft,
    old,
    plan,
    actor: authorAt(caller, address),
  });
}
