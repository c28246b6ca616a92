// The report is pasted in public. Nothing is redacted from it: it is made of our own words, counts and the paths of
// fields, and whatever came from a configuration or an answer goes under `details`, which is dropped unless asked for.

export type Status = 'ok' | 'warning' | 'failed' | 'not-checked';

/** One way in which a provider's answers depart from a schema. */
export interface Difference {
  /** A JSON Pointer, with `*` for an index or for a key that may be the user's. */
  path: string;
  problem: 'unknown-field' | 'wrong-type' | 'unknown-value' | 'missing-field' | 'breaks-rule';
  summary: string;
  /** How many of the sampled resources have it. For a reply that could not be read, how often it occurs there. */
  count: number;
  details?: string;
}

export interface Check {
  status: Status;
  subject: string;
  summary: string;
  /** How many resources were compared with the schema. */
  sampled?: number;
  differences?: Difference[];
  /** Permissions that are not held, as `list, watch nodes`. */
  permissions?: string[];
  details?: string;
}

export interface Section {
  /** Its place in the configuration, such as `connections[2]`. */
  place: string;
  /** Where that entry stands for several connections, as a kubeconfig's contexts do. It counts from 1. */
  part?: { number: number; of: number };
  title: string;
  checks: Check[];
  details?: string;
}

export interface Report {
  version: string;
  runtime: string;
  hasDetails: boolean;
  counts: Record<Status, number>;
  sections: Section[];
}

const checkOf =
  (status: Status) =>
  (subject: string, summary: string): Check => ({ status, subject, summary });

export const ok = checkOf('ok');
export const warning = checkOf('warning');
export const failed = checkOf('failed');
export const notChecked = checkOf('not-checked');

export function countsOf(sections: Section[]): Report['counts'] {
  const counts = { ok: 0, warning: 0, failed: 0, 'not-checked': 0 };
  for (const { status } of sections.flatMap(({ checks }) => checks)) counts[status] += 1;
  return counts;
}

/** Replaces each `details`, at any depth. Undefined drops it. */
export const mapDetails = (sections: Section[], replace: (text: string) => string | undefined): Section[] =>
  JSON.parse(JSON.stringify(sections), (key, value: unknown) =>
    key === 'details' ? replace(String(value)) : value,
  ) as Section[];
