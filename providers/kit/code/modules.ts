/** A vendor's published Terraform module, whose calls are read without its files. */
export interface VendorModule {
  /** Its address in the registry. */
  registry: string;
  /** Its repository on GitHub, which a `source` may name instead. */
  repository: string;
  resources: ModuleResource[];
}

/** A resource that a module makes from its inputs. */
export interface ModuleResource {
  /** The Terraform resource type. */
  type: string;
  /**
   * The input that is a map with an entry for each resource, which is named by its key unless it has a `name`.
   * Without it, the call's own inputs make one resource.
   */
  each?: string;
  /** By the input's name. Any other input is the resource's argument of the same name. */
  inputs: Record<string, ModuleInput>;
  /** The arguments that the module does not pass on, with dots between blocks. */
  dropped?: string[];
}

export interface ModuleInput {
  /** The resource's argument, with dots between blocks. Absent for a switch that only `onlyWith` reads. */
  to?: string;
  /** The input is a map, and each entry becomes a block with these two attributes. */
  pairs?: [key: string, value: string];
  /** The input is an object or a list of them, and these of its fields go into a block within it. */
  nests?: { fields: string[]; into: string };
  /** It counts only while this input is true, or a list with items. */
  onlyWith?: string;
  /** It counts only while this input is neither. */
  onlyWithout?: string;
  /** Why the argument's value cannot be told from the input. */
  unknown?: string;
}

/** Inputs that become the attributes of one block. Their names are the attributes', after `prefix`. */
export function into(
  block: string,
  names: string[],
  prefix = '',
  more: ModuleInput = {},
): ModuleResource['inputs'] {
  return Object.fromEntries(names.map((name) => [prefix + name, { to: `${block}.${name}`, ...more }]));
}
