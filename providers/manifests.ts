import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/** What a provider can tell, without a connection, of files whose documents name their own kind. */
export interface Manifests {
  /** False rules the kind out, which spares asking a cluster for its schema. */
  mayBeOfKind(manifest: JsonObject, kind: string): boolean;
  /** As far as the manifest alone can say. */
  isOfKind(manifest: JsonObject, kind: string): boolean;
  /** The likely id of its kind, which `isOfKind` accepts. */
  kindOf(manifest: JsonObject): string;
  /** Whether it defines a kind, and is no resource of one. */
  definesKind(manifest: JsonObject): boolean;
  /** Where a manifest names its parent. */
  parentPath: Pointer;
  /** The manifest as a document, with a note for what is left out that a person may have written. */
  toDocument(manifest: JsonObject): { document: JsonObject; notes: Issue[] };
  /** The sensitive fields that it sets, as far as they are known without its schema. */
  sensitivePaths(manifest: JsonObject): Pointer[];
  /** For the kinds that these manifests define; undefined if they define none. */
  schemasIn(definitions: JsonObject[]): ManifestSchemas | undefined;
}

export interface ManifestSchemas {
  /** The kinds, in words. */
  title: string;
  covers(manifest: JsonObject): boolean;
  /** `old` is the stored version, and `siblings` are all the manifests of the file. */
  prepare(manifest: JsonObject, old: JsonObject | undefined, siblings: JsonObject[]): ManifestCheck;
}

export interface ManifestCheck {
  /** What to validate; absent if no schema fits. */
  input?: { schema: Schema; document: JsonObject; base?: JsonObject };
  /** What validating that would not find. */
  issues: Issue[];
}
