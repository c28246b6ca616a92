import type { Edits } from '#core/form/edits.ts';
import { isError, type Issue } from '#core/issue.ts';
import { equal, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';

/** An issue that came from outside the form, with the value that it was about. */
export interface Remark {
  issue: Issue;
  about: Json | undefined;
}

export function remarksOn(draft: JsonObject, issues: Issue[]): Remark[] {
  return issues.map((issue) => ({ issue, about: getAt(draft, issue.path) }));
}

/** A provider's refusal stands until the value that it refused changes. A note on a whole file always does. */
export function stillValid(remarks: Remark[], draft: JsonObject): Issue[] {
  return remarks
    .filter(
      ({ issue, about }) => (issue.listed && issue.path === '') || equal(getAt(draft, issue.path), about),
    )
    .map(({ issue }) => issue);
}

/** Until the first review, untouched fields show no errors. */
export function isDue(issue: Issue, draft: JsonObject, edits: Edits): boolean {
  if (!isError(issue)) return true;
  if (issue.path === '') return false;
  return edits.has(issue.path) || (getAt(draft, issue.path) ?? '') !== '';
}

export function withoutRepeats(issues: Issue[]): Issue[] {
  return [...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values()];
}
