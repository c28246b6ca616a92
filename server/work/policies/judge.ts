import { celMap, type CelValue } from '@bufbuild/cel';
import type { Address } from '#core/address.ts';
import type { Role } from '#core/api/connections.ts';
import type { BrokenPolicy } from '#core/api/policies.ts';
import type { Workloads } from '#core/api/workloads.ts';
import type { Change } from '#core/api/writes.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Impact } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { resolve } from '#core/schema/resolve.ts';
import { toCel } from '#core/validation/cel/values.ts';
import { roleAt, type Caller } from '#server/base/access/caller.ts';
import type { Policy } from '#server/base/config/policies.ts';
import { matchesLabels, type PolicyPlacement } from './match.ts';

/** Whose write it is. */
export interface Author {
  subject: string;
  role: Role;
}

export const authorAt = (caller: Caller, address: Address): Author => ({
  subject: caller.subject,
  role: roleAt(caller, address) ?? 'viewer',
});

/** All that a rule can see of one write. None of it may hold a hidden value. */
export interface Facts {
  action: string;
  address: Address;
  placement: PolicyPlacement;
  schema: Schema;
  draft?: JsonObject;
  old?: JsonObject;
  plan: {
    impact: Impact;
    disruptive: boolean;
    /** Absent where it is not known. */
    replacedNodes?: number;
    changes: Change[];
    options: JsonObject;
    workloads?: Workloads;
  };
  actor: Author;
}

/** How many running nodes a write replaces, if that is known. `leaving` is absent where the nodes have not been read. */
export function replacedBy(causes: { impact: Impact }[], leaving?: string[]): number | undefined {
  if (causes.some(({ impact }) => impact === 'unknown')) return undefined;
  return causes.some(({ impact }) => impact === 'replaces-nodes') ? leaving?.length : 0;
}

const LONGEST_ERROR = 300;
const GRAVEST_FIRST = ['deny', 'approval', 'warn'];
const UNTYPED: Schema = {};

const untyped = (value: Json): CelValue => toCel(UNTYPED, UNTYPED, value);

/** The `resource` variable. It notes whether a rule asks where the resource is, since `.?` would swallow an error. */
class ResourceFields extends Map<string, CelValue> {
  placementWasRead = false;

  override get(key: string): CelValue | undefined {
    this.placementWasRead ||= key === 'cluster' || key === 'labels';
    return super.get(key);
  }
}

/** The policies that a write breaks, gravest first. */
export function judge(policies: Policy[], facts: Facts): BrokenPolicy[] {
  const { action, address, placement, schema, plan, actor } = facts;
  const { cluster, labels, unknown } = placement;
  const { connection, kind, parent, id } = address;
  const fields = Object.entries({ connection, kind, parent, id, cluster, labels });
  const resource = new ResourceFields(fields.map(([key, value]) => [key, untyped(value)]));
  const typed = (document?: JsonObject): CelValue => toCel(schema, resolve(schema, schema), document ?? null);
  const variables = {
    action,
    draft: typed(facts.draft),
    old: typed(facts.old),
    resource: celMap(resource),
    plan: untyped({
      ...plan,
      replacedNodes: plan.replacedNodes ?? null,
      changes: plan.changes.map(changeForRule),
      workloads: workloadsForRule(plan.workloads),
    }),
    actor: untyped({ subject: actor.subject, role: actor.role }),
  };

  function check(policy: Policy): BrokenPolicy[] {
    resource.placementWasRead = false;
    const verdict = policy.rule(variables);
    const broken = (reason?: string): BrokenPolicy[] => [
      { name: policy.name, outcome: policy.otherwise, message: policy.message, ...(reason && { reason }) },
    ];
    if (unknown !== undefined && resource.placementWasRead)
      return broken(`The rule needs the cluster or its labels, which are not known now. ${unknown}`);
    if (verdict === true) return [];
    if (verdict !== false)
      return broken(`The rule could not be evaluated: ${verdict.error.slice(0, LONGEST_ERROR)}.`);
    const isPresumed = unknown !== undefined && Object.keys(policy.match.labels).length > 0;
    return broken(
      isPresumed ? `It is taken to apply, as the labels are not known now. ${unknown}` : undefined,
    );
  }

  return policies
    .filter((policy) => matchesLabels(policy, placement))
    .flatMap(check)
    .toSorted((a, b) => GRAVEST_FIRST.indexOf(a.outcome) - GRAVEST_FIRST.indexOf(b.outcome));
}

/** A write without `workloads` takes no pod's place away. A rule does not learn where pods move, which its author may not see. */
function workloadsForRule(workloads: Workloads | undefined): JsonObject {
  const { checked = true, stranded = [], blocked = [], notChecked = [] } = workloads ?? {};
  return { checked, stranded, blocked, notChecked };
}

/** A null member is unset to a rule, so `has(change.after)` tells a removal. */
function changeForRule({ path, impact, before, after, hidden }: Change): JsonObject {
  return { path, impact, before: before ?? null, after: after ?? null, hidden: hidden ?? null };
}
