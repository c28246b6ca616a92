import type { Pointer } from './pointer.ts';

/** Something wrong with a document. An error blocks a save; a warning does not. */
export interface Issue {
  path: Pointer;
  message: string;
  severity: 'error' | 'warning';
  /** A rule that only the provider can evaluate: it is checked at review. Always a warning. */
  deferred?: boolean;
  /** A warning that is also listed above the form, since nobody would know to look at its field. */
  listed?: boolean;
}

export const isError = (issue: Issue): boolean => issue.severity === 'error';
