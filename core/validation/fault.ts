import { isError, type Issue } from '../issue.ts';
import { childPointer } from '../pointer.ts';

/** An issue on its way up the document: its path is relative to the value that was checked. */
export interface Fault extends Issue {
  /** The schema keyword that was broken, or `rule`, `transition` (a rule on `oldSelf`) or `unknown` (a field). */
  keyword: string;
  /** For a rule without a `fieldPath`: the property names that it reads. */
  reads?: ReadonlySet<string>;
  /** For a rule: a message that holds nothing of the value. */
  redactedMessage?: string;
  /** For advice: what comes of ignoring it. It follows the message. */
  consequence?: string;
}

export const NO_FAULTS: readonly Fault[] = [];

export function fault(keyword: string, message: string, path = ''): Fault {
  return { keyword, path, message, severity: 'error' };
}

export function deferredFault(keyword: string): Fault {
  return { keyword, path: '', message: 'Checked when you review.', severity: 'warning', deferred: true };
}

export function under(key: string | number, faults: readonly Fault[]): readonly Fault[] {
  if (faults.length === 0) return NO_FAULTS;
  return faults.map((found) => ({ ...found, path: childPointer('', key) + found.path }));
}

export const asWarning = (found: Fault): Fault => ({ ...found, severity: 'warning' });

export const isFromRule = ({ keyword }: Fault): boolean => keyword === 'rule' || keyword === 'transition';

const SHAPE_KEYWORDS = ['required', 'type', 'format', 'enum', 'maxLength', 'maxItems', 'maxProperties'];

/** Rules are written for values of the right shape and size; an API server runs none after such an error. */
export const breaksShape = (found: Fault): boolean =>
  isError(found) && SHAPE_KEYWORDS.includes(found.keyword);

export const identify = ({ path, message }: Issue): string => `${path}\n${message}`;

/** Each message once a path, at its worst severity. */
export function distinct<Found extends Issue>(issues: readonly Found[]): readonly Found[] {
  if (issues.length < 2) return issues;
  const kept = new Map<string, Found>();
  for (const issue of issues) {
    if (isError(issue) || !kept.has(identify(issue))) kept.set(identify(issue), issue);
  }
  return [...kept.values()];
}
