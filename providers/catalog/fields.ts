import { equal, type Json, type JsonObject } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import type {
  BoundConstraint,
  Constraint,
  Limit,
  ListConstraint,
  UnappliedFilter,
} from '#core/machines/query.ts';
import { getAt, type Pointer } from '#core/pointer.ts';
import { strings } from '../kit/facts.ts';

/** What applies while a field is unset. */
export interface Fallback {
  origin: string;
  valueAt(path: Pointer): Json | undefined;
}

export type ListSpec = Omit<ListConstraint, 'path' | 'values' | 'origin'>;
export type Quantity = Pick<BoundConstraint, 'title' | 'measure' | 'unit'>;

export const VCPUS: Quantity = { title: 'vCPUs', measure: ({ vcpus }) => vcpus };
export const MEMORY_GIB: Quantity = { title: 'memory', unit: 'GiB', measure: ({ memoryGiB }) => memoryGiB };
export const MEMORY_MIB: Quantity = {
  title: 'memory',
  unit: 'MiB',
  measure: ({ memoryGiB }) => Math.round(memoryGiB * 1024),
};
export const GPUS: Quantity = { title: 'GPUs', measure: ({ gpus }) => gpus };

export const boundTitle = ({ title }: Quantity, side: 'min' | 'max'): string =>
  `${side === 'min' ? 'minimum' : 'maximum'} ${title}`;

/** Reads constraints out of a draft. A value of the wrong type is the validator's business, and counts as unset. */
export class Fields {
  readonly #document: JsonObject;
  readonly #fallback: Fallback | undefined;

  constructor(document: JsonObject, fallback?: Fallback) {
    this.#document = document;
    this.#fallback = fallback;
  }

  value(path: Pointer): Json | undefined {
    return this.#effective(path).value;
  }

  origin(path: Pointer): string | undefined {
    return this.#effective(path).origin;
  }

  /** A list of names. An empty one is no constraint. */
  list(path: Pointer, spec: ListSpec): ListConstraint {
    const { value, origin } = this.#effective(path);
    const values = strings(value);
    const inherited = this.#fallback?.valueAt(path);
    const hasFallback = strings(inherited).length > 0;
    return {
      path,
      origin,
      values: values.length > 0 ? values : undefined,
      countAs: path,
      write: (next) => [next.length > 0 || hasFallback ? { path, value: next } : { path }],
      lift: hasFallback ? undefined : [{ path }],
      ...spec,
    };
  }

  bounds(quantity: Quantity, minimum: Pointer, maximum?: Pointer): BoundConstraint[] {
    return (
      [
        ['min', minimum],
        ['max', maximum],
      ] as const
    ).flatMap(([side, path]) => {
      if (path === undefined) return [];
      const { value: bound, origin } = this.#effective(path);
      if (typeof bound !== 'number') return [];
      const write = (value: number) => [{ path, value }];
      return [
        { ...quantity, facet: 'number', title: boundTitle(quantity, side), path, origin, side, bound, write },
      ];
    });
  }

  /** A switch with three states: only such types, none of them, or either. */
  trait(
    path: Pointer,
    name: string,
    has: (machine: MachineType) => boolean,
    wanted: Json | undefined = this.value(path),
  ): ListConstraint[] {
    if (typeof wanted !== 'boolean') return [];
    const [such, other] = [`${name} types`, `types that are not ${name}`];
    return [
      {
        facet: 'other',
        title: such,
        phrase: `${wanted ? 'only' : 'no'} ${such}`,
        path,
        origin: this.origin(path),
        values: [wanted ? such : other],
        read: (machine) => [has(machine) ? such : other],
        write: () => [{ path }],
      },
    ];
  }

  limit(path: Pointer, unit: Limit['unit']): Limit | undefined {
    const amount = this.value(path);
    return typeof amount === 'number' && amount >= 0 ? { path, amount, unit } : undefined;
  }

  /** Those of these filters that are in use. */
  unapplied(titles: Record<Pointer, string>): UnappliedFilter[] {
    return Object.entries(titles)
      .filter(([path]) => ![undefined, [], {}, ''].some((empty) => equal(this.value(path), empty)))
      .map(([path, title]) => ({ path, title }));
  }

  #effective(path: Pointer): { value: Json | undefined; origin?: string } {
    const own = getAt(this.#document, path) ?? undefined;
    const inherited = own === undefined ? (this.#fallback?.valueAt(path) ?? undefined) : undefined;
    return inherited === undefined ? { value: own } : { value: inherited, origin: this.#fallback?.origin };
  }
}

/** A constraint that holds for the definition but is set elsewhere, so that no edit of the draft can move it. */
export function imposed<Kind extends Constraint>(constraint: Kind, origin: string): Kind {
  return { ...constraint, origin, path: undefined, write: undefined, lift: undefined, countAs: undefined };
}
