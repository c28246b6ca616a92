import type { Issue } from '../issue.ts';
import type { JsonObject } from '../json.ts';
import type { Pointer } from '../pointer.ts';

export const FORMAT_TITLES = {
  yaml: 'YAML',
  json: 'JSON',
  terraform: 'Terraform',
  pulumi: 'Pulumi',
  crossplane: 'Crossplane',
} as const;

export type Format = keyof typeof FORMAT_TITLES;

/** The largest file that can be imported, and the most that it may expand to. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;

/** An issue with the line of the file that it comes from. */
export interface Note extends Issue {
  line?: number;
  /** Choosing a cluster settles it. */
  isAboutParent?: boolean;
}

export interface ExportedFile {
  format: Format;
  fileName: string;
  text: string;
  /** Every field that the text does not carry as it is. */
  notes: Issue[];
}

/** A kind on a connection that a definition can be opened as. */
export interface ImportTarget {
  connection: string;
  kind: string;
}

/** One definition in a file. One that fits several kinds is listed once for each. */
export interface ImportedDefinition {
  name: string;
  kindTitle: string;
  format: Format;
  line: number;
  /** Without `writeOnly` values: those are asked for again. */
  document: JsonObject;
  /** The fields that the file says are not set, as with Terraform's `-1`. Over a resource, they are cleared. */
  unset: Pointer[];
  /** The cluster or namespace that the file names. */
  parent?: string;
  id?: string;
  notes: Note[];
  targets: ImportTarget[];
}

export interface ImportResult {
  items: ImportedDefinition[];
  /** What concerns the file and no one definition. */
  notes: Note[];
}
