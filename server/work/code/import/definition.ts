import type { Format, Note } from '#core/api/code.ts';
import type { JsonObject } from '#core/json.ts';
import type { CodeKind } from '../kinds.ts';
import type { Reading } from './reading.ts';

/** One resource in a file, as one kind. */
export interface Definition {
  /** Absent for a Kubernetes manifest, whose kind only a cluster or a CRD knows. */
  kind?: CodeKind;
  format: Format;
  /** Set where it was read from a path. Its lines, and those of its notes, are in this file. */
  file?: string;
  line: number;
  /** What a program calls it. */
  label?: string;
  /** Terraform's address: `module.pools.castai_node_template.this["spot"]`. */
  address?: string;
  /** A manifest is as the file has it, with its status; any other document is without server-owned fields. */
  document: JsonObject;
  parent?: string;
  /** Set when the file shows that the resource exists. */
  id?: string;
  reading: Reading;
  /** Shared by the readings of one resource as several kinds. */
  origin?: symbol;
}

export interface ImportedFile {
  /** A resource that fits several kinds is here once for each, with the same line. */
  definitions: Definition[];
  /** What concerns the file and no one definition. */
  notes: Note[];
}

/** Each resource with its readings: one for each kind that it fits. */
export function byOrigin(definitions: Definition[]): [Definition, ...Definition[]][] {
  const resources = new Map<unknown, [Definition, ...Definition[]]>();
  for (const definition of definitions) {
    const { origin = definition } = definition;
    if (!resources.get(origin)?.push(definition)) resources.set(origin, [definition]);
  }
  return [...resources.values()];
}
