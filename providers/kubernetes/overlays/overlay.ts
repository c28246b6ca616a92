import type { Activity } from '#core/api/kinds.ts';
import type { Fact, NodeList, Notice } from '#core/api/resources.ts';
import type { RolloutNode } from '#core/api/workloads.ts';
import type { Issue } from '#core/issue.ts';
import { own, type Json, type JsonObject } from '#core/json.ts';
import { keysOf, type Pointer } from '#core/pointer.ts';
import type { NodeOffer } from '#core/scheduling/offer.ts';
import type { Rule, Section, Ui } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import type { NodeSource, Prepared, Stored } from '../../provider.ts';
import type { Wanted } from '../client/discovery.ts';
import type { Cluster } from '../cluster.ts';
import type { Verdict } from '../status.ts';

/** All that an overlay can say about a field. None of it can loosen a rule of the CRD. */
export interface Note extends Pick<
  Schema,
  | 'title'
  | 'description'
  | 'deprecated'
  | 'x-impact'
  | 'x-effect'
  | 'x-immutable'
  | 'x-sensitive'
  | 'x-advice'
> {
  ui?: Ui;
  /** Further rules, which only warn. */
  warnings?: Omit<Rule, 'severity'>[];
}

/** Notes by path. `*` stands for a list's items or a map's values. */
export type Notes = Record<Pointer, Note>;

export type WriteEffect = NonNullable<Prepared<unknown>['effect']>;

/** What one cluster has to offer for a form. */
export interface Suggestions {
  fields: Notes;
  blank?: Record<Pointer, Json>;
}

/** What we know of a well-known kind beyond its CRD. */
export interface Overlay extends Wanted {
  description: string;
  fields: Notes;
  /** The name opens the first, and the labels follow the last. */
  sections: Section[];
  /** Values that a new resource cannot be without. */
  blank?: Record<Pointer, Json>;
  /** Where the status repeats a sensitive field. These are never passed on. */
  sensitiveStatus?: Pointer[];
  verdict?: (object: JsonObject) => Verdict | undefined;
  /** Shown before the printer columns, and in place of a column with the same label. */
  facts?(object: JsonObject): Fact[];
  uses?(object: JsonObject): Stored['uses'];
  aliases?(object: JsonObject): Stored['aliases'];
  /** Says where to go instead, when the kind or this object must not be written through Kubernetes. */
  managedElsewhere?(server: string, object?: JsonObject): Notice | undefined;
  suggest?(cluster: Cluster, namespace: string | undefined): Promise<Suggestions>;
  /** For a check without a cluster: notes from the manifests that share its file. */
  alongside?(manifests: JsonObject[]): Notes;
  review?(document: JsonObject, before?: JsonObject): Issue[];
  updateEffect?(
    document: JsonObject,
    before: JsonObject,
    cluster: Cluster,
  ): Promise<WriteEffect | undefined> | WriteEffect | undefined;
  deleteEffect(document: JsonObject): WriteEffect;
  nodes?(cluster: Cluster, current: Stored): Promise<NodeList>;
  /** Where they are not the cluster's own Node objects. */
  nodeSource?: NodeSource;
  offer?(cluster: Cluster, document: JsonObject, stored?: JsonObject): Promise<NodeOffer>;
  rollout?(cluster: Cluster, current: Stored): Promise<RolloutNode[]>;
  activity?(cluster: Cluster, current: Stored): Promise<Activity>;
  pace?(cluster: Cluster, current: Stored, document: JsonObject): Promise<string | undefined>;
}

export const note = (title: string, description = '', more: Note = {}): Note => ({
  title,
  description,
  ...more,
});

/** The same notes, beneath a path. */
export function under(prefix: Pointer, notes: Notes): Notes {
  return Object.fromEntries(Object.entries(notes).map(([path, entry]) => [`${prefix}${path}`, entry]));
}

/** Only what warns, so that a CRD's own verdict stands. */
export function warningsIn(notes: Notes): Notes {
  return Object.fromEntries(
    Object.entries(notes).map(([path, { warnings, 'x-advice': advice }]) => [
      path,
      { warnings, ...(advice && { 'x-advice': advice }) },
    ]),
  );
}

/** Lays notes over a schema. A path that this revision of the CRD lacks is passed over. */
export function annotate(schema: Schema, notes: Notes): Schema {
  return Object.entries(notes).reduce(
    (result, [path, entry]) => annotateAt(result, keysOf(path), entry),
    schema,
  );
}

function annotateAt(node: Schema, [key, ...rest]: string[], entry: Note): Schema {
  if (key === undefined) return withNote(node, entry);
  if (key === '*' && node.items) return { ...node, items: annotateAt(node.items, rest, entry) };
  if (key === '*' && typeof node.additionalProperties === 'object') {
    return { ...node, additionalProperties: annotateAt(node.additionalProperties, rest, entry) };
  }
  const child = own(node.properties, key);
  return child
    ? { ...node, properties: { ...node.properties, [key]: annotateAt(child, rest, entry) } }
    : node;
}

function withNote(node: Schema, { ui, warnings, ...keywords }: Note): Schema {
  const rules = warnings?.map((rule): Rule => ({ ...rule, severity: 'warning' }));
  return {
    ...node,
    ...keywords,
    ...(ui && { 'x-ui': { ...node['x-ui'], ...fitted(ui, node) } }),
    ...(rules && { 'x-kubernetes-validations': [...(node['x-kubernetes-validations'] ?? []), ...rules] }),
  };
}

/** Offers only the values and alternatives that this revision has. */
function fitted(ui: Ui, node: Schema): Ui {
  const options = ui.options?.filter(({ value }) => node.enum?.includes(value) ?? true);
  const choices = ui.choices
    ?.map((choice) => ({ ...choice, among: choice.among.filter((key) => own(node.properties, key)) }))
    .filter(({ among }) => among.length > 1);
  return { ...ui, ...(options && { options }), ...(choices && { choices }) };
}
