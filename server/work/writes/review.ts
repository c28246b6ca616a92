import type { Plan } from '#core/api/writes.ts';
import { equal, type JsonObject } from '#core/json.ts';
import type { Stored } from '#providers/provider.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import { hashOf, type Context } from './context.ts';
import type { Planned } from './plan.ts';
import { reviewedStranding } from './workload-step.ts';

/** One plan for a stored change, which people of every role will read. Only its plans are fit to show. */
export interface Review {
  plan: Redacted<Plan>;
  viewerPlan: Redacted<Plan>;
  /** A create has its name for an id. */
  id: string;
  current?: Stored;
  /** The current document and the one that the write should leave, with placeholders for their secrets. */
  live?: JsonObject;
  intended?: JsonObject;
  /** Its options or parameters hold a hidden value. */
  hidesSettings: boolean;
  /** Takes the request's hidden values out of a text. */
  redact: (text: string) => string;
}

const FOR_EDITORS = 'The resources that this also reaches are named to editors only.';

export function reviewOf(
  { redactor }: Context,
  id: string,
  { plan, proposal, changesAt, prepared }: Planned<unknown>,
): Review {
  const { current, intended, settings } = proposal;
  const changes = redactCopies(changesAt('sensitive'), redactor.typed);
  const withoutText = <Said extends { message: string }>(said: Said): Said => ({
    ...said,
    message: redactor.text(said.message),
  });
  // They name resources that a reader of this one may have no access to.
  const notes = plan.consequences.notes.map((note) => (prepared?.notes?.includes(note) ? FOR_EDITORS : note));
  // The plan's own digests could confirm a guess at sensitive text.
  const digest = hashOf([
    id,
    plan.impact,
    plan.consequences.disruptive,
    JSON.stringify(changes),
    ...reviewedStranding(plan.workloads),
  ]);
  return {
    plan,
    viewerPlan: holdsNoSecret({
      ...plan,
      changes,
      consequences: { ...plan.consequences, notes: [...new Set(notes)] },
      issues: plan.issues.map(withoutText),
      notices: plan.notices.map(withoutText),
      request: plan.request && { method: plan.request.method, url: plan.request.url },
      digest,
      changeDigest: digest,
    }),
    id,
    current,
    live: proposal.withPlaceholders,
    intended,
    hidesSettings: !equal(settings.values, settings.visible),
    redact: (text) => redactor.text(text),
  };
}
