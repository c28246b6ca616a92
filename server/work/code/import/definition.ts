import type { Format } from '#core/api/code.ts';
import type { JsonObject } from '#core/json.ts';
import type { CodeKind } from '../kinds.ts';
import type { Reading } from './reading.ts';

/** One resource in a file, as one kind. */
export interface Definition {
  /** Absent for a Kubernetes manifest, whose kind only a cluster or a CRD knows. */
  kind?: CodeKind;
  format: Format;
  line: number;
  /** What a program calls it. */
  label?: string;
  /** A manifest is as the file has it, with its status; any other document is without server-owned fields. */
  document: JsonObject;
  parent?: string;
  /** Set when the file shows that the resource exists. */
  id?: string;
  reading: Reading;
}
