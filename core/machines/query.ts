import type { Json } from '../json.ts';
import type { Pointer } from '../pointer.ts';
import type { Architecture, Cloud, MachineType } from './catalog.ts';

/** One change to a draft. Without a `value`, the field is unset. */
export interface Edit {
  path: Pointer;
  value?: Json;
}

interface Field {
  /** In the middle of a sentence: "instance family". */
  title: string;
  /** Absent for what no field decides, such as the cluster's region. */
  path?: Pointer;
  /** Why it holds although the field is unset: "the default", "from the cluster". */
  origin?: string;
  /** The types that the catalogue lacks this fact for. They pass, and the answer says so. */
  unknownFor?: (machine: MachineType) => boolean;
}

/** The properties that can be filtered by name. `region` and `capacity` belong to an offer, the rest to a type. */
export type Facet = 'cloud' | 'region' | 'capacity' | 'architecture' | 'family' | 'type' | 'other';

export interface ListConstraint extends Field {
  facet: Facet;
  /** In the field's own spelling. Undefined allows anything, and is still worth stating for the option counts. */
  values: string[] | undefined;
  /** The values are shut out, not allowed. */
  excludes?: boolean;
  /** The field's values for a type, where they differ from the facet's. */
  read?: (machine: MachineType) => string[];
  /** Normalises a value, so that its spellings compare equal. */
  normalise?: (value: string) => string;
  /** The whole constraint in words, where its title and values would read badly: "no bare-metal types". */
  phrase?: string;
  /** A value as people say it. */
  label?: (value: string) => string;
  /** The edits that give the field these values. Without it, no fix or saving touches the field. */
  write?: (values: string[]) => Edit[];
  /** The edits that lift the constraint, where unsetting it does. */
  lift?: Edit[];
  /** For capacity types: the percentage of its nodes that the provider keeps on spot, where it keeps to one. */
  spotPercent?: number;
  /** Asks for the count of each option, under this key. */
  countAs?: string;
  /** For values that are each turned on by a switch of their own: where that switch is. */
  switchPath?: (value: string) => Pointer;
}

export interface BoundConstraint extends Field {
  facet: 'number';
  measure: (machine: MachineType) => number | undefined;
  /** Inclusive. */
  side: 'min' | 'max';
  bound: number;
  unit?: string;
  write?: (bound: number) => Edit[];
}

export type Constraint = ListConstraint | BoundConstraint;

/** A filter that the catalogue has no facts for. */
export interface UnappliedFilter {
  path: Pointer;
  title: string;
}

/** The most that a definition may run at once. */
export interface Limit {
  path: Pointer;
  amount: number;
  unit: 'vCPU' | 'nodes';
}

export interface MemoryLimit {
  path: Pointer;
  bytes: number;
  /** How much of a type's nominal memory counts against the limit. */
  countedShare: number;
}

/** The matching types must have this many values of a property between them, or none of them is used. */
export interface Variety {
  path: Pointer;
  of: ListConstraint;
  least: number;
  /** What the provider does when they have fewer. */
  consequence: string;
}

/** A type as a provider's own matching route names it. */
export interface AnsweredType {
  type: string;
  vcpus?: number;
  memoryGiB?: number;
  architecture?: Architecture;
}

export type ProviderAnswer = {
  provider: string;
  /** The part of the document that the provider was asked about, if not all of it. The rest still narrows its answer. */
  about?: Pointer;
} & ({ types: AnsweredType[] } | { failure: string });

/** What a definition allows, in terms that are the same for every provider. All its constraints must hold. */
export interface MachineQuery {
  /** The clouds that the kind can use at all. */
  clouds: Cloud[];
  /** The families that the provider knows, where it keeps a list. */
  families?: string[];
  /** For a definition that lives in one region: which, if anything says so, and what does. */
  location?: { region?: string; source?: string };
  constraints: Constraint[];
  notApplied: UnappliedFilter[];
  varieties?: Variety[];
  limit?: Limit;
  memoryLimit?: MemoryLimit;
  answer?: ProviderAnswer;
}
