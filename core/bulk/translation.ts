import type { Edit as FieldEdit } from '../machines/query.ts';

/** What one bulk edit comes to in one definition. */
export type Translation =
  /** Without edits, `note` says why there is nothing to do. A `caveat` is what the edits do not achieve. */
  | { edits: FieldEdit[]; note?: string; caveat?: string }
  /** The definition cannot express the edit. */
  | { refusal: string };
