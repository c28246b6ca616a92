import { camelCase } from 'change-case';
import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Codec } from './codecs.ts';

/** How one kind is written as code. The same table serves import and export. */
export interface CodeMapping {
  /** The Terraform resource type. */
  terraform: string;
  /** The id of an `import` block, from `{parent}`, `{id}` and `{name}`. Absent where the vendor documents none. */
  importId?: string;
  /** The class is a path within the package: `azure.OceanNpVirtualNodeGroup`. */
  pulumi?: { package: string; class: string };
  /** A Pulumi class that is read, for a kind that is not exported to Pulumi. */
  importedPulumiClass?: string;
  crossplane?: { apiVersion: string; kind: string };
  /** The Terraform attribute that names the cluster. */
  parentAttribute?: string;
  /** The number that the vendor's Terraform provider reads as "unset". */
  unsetNumber?: number;
  body: Body;
  /** The key that wraps the document in the provider's requests or replies. */
  wrapper?: string;
  /** An object from the provider's API as a document, without what the server owns. */
  fromWire: (object: JsonObject) => JsonObject;
}

/** Fields by their Terraform names, in the order of writing. Pulumi and Crossplane use the names in camel case. */
export type Body = Record<string, FieldMapping>;

interface Placed {
  /** Where the value is on the wire, from the enclosing block. Default: the name in camel case. */
  path?: Pointer;
  /** Pulumi's name, where it is not the Terraform name in camel case. */
  pulumi?: string;
  /** A further Terraform name to accept on import. */
  alias?: string;
  /** The Crossplane provider has no such field. */
  crossplane?: false;
}

export interface Attribute extends Placed {
  sort: 'attribute';
  codec?: Codec;
  /** For a secret that its block can do without: it becomes a variable only where it is set. */
  optional?: boolean;
}

/** An object on the wire. */
export interface Block extends Placed {
  sort: 'block';
  body: Body;
  /** Pulumi has it as a list of one, under this name. */
  pulumiList?: string;
  /** The boolean on the wire that the block's presence stands for. */
  switch?: string;
}

/** A list of objects on the wire or, with `keyName`, a map of them. */
export interface Blocks extends Placed {
  sort: 'blocks';
  body: Body;
  /** The attribute of each block that holds its key in the map. */
  keyName?: string;
  /** Terraform takes `name = [{…}]` in place of repeated blocks. */
  asAttribute?: boolean;
  /** Code holds only the first item, which Pulumi has as an object. */
  single?: boolean;
}

/** Something that only the vendor's tools act on. An import names it and gives the reason. */
export interface Ignored extends Placed {
  sort: 'ignored';
  reason: string;
}

export type FieldMapping = Attribute | Block | Blocks | Ignored;

export const camel = (name: string): string => camelCase(name, { mergeAmbiguousCharacters: true });

export const wirePath = (name: string, field: FieldMapping): Pointer => field.path ?? `/${camel(name)}`;

type More<Sort extends FieldMapping> = Omit<Sort, 'sort' | 'body'>;

export const attribute = (more: More<Attribute>): Attribute => ({ sort: 'attribute', ...more });
export const at = (path: Pointer, codec?: Codec): Attribute => attribute({ path, codec });
export const block = (body: Body, more?: More<Block>): Block => ({ sort: 'block', body, ...more });
export const blocks = (body: Body, more?: More<Blocks>): Blocks => ({ sort: 'blocks', body, ...more });
export const ignored = (reason: string): Ignored => ({ sort: 'ignored', reason });

/** Attributes whose wire names are their own in camel case. */
export function same(...names: string[]): Body {
  return Object.fromEntries(names.map((name) => [name, attribute({})]));
}
