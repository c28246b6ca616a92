import { own } from '../json.ts';
import type { Machine } from '../machines/catalog.ts';
import { unique } from '../machines/collections.ts';
import { shortfallsOf } from '../machines/variety.ts';
import { fitTerm, type TermFit } from './labels.ts';
import { distanceOf, type Fit, type Misfit } from './misfit.ts';
import { limitsOf, type Allocatable, type Pool, type PoolLimit } from './offer.ts';
import type { Demands, PodRule, Resources } from './pods.ts';
import {
  capacityOf,
  describeAmount,
  describeResources,
  GIB,
  lacking,
  nodesFor,
  sumResources,
} from './size.ts';
import { taintMisfits } from './taints.ts';

export interface Circumstances {
  /** It runs on this pool, so its new node takes the place of an old one. */
  isResident?: boolean;
  /** The types that it runs on now, which removes a doubt about their size. */
  runsOn?: ReadonlySet<string>;
  /** The limits must leave room for so many such pods. */
  pods?: number;
}

const refusal = (rule: Misfit['rule'], message: string, more?: Partial<Misfit>): Fit => ({
  misfits: [{ rule, message, ...more }],
  doubts: [],
});

/** Says which pods one pool could start a node for. It remembers what many pods have in common. */
export class PoolFit {
  readonly pool: Pool;
  readonly #machines: Machine[];
  /** The catalogue has every type that the pool can start. */
  readonly #isComplete: boolean;
  readonly #terms = new Map<string, TermFit>();
  readonly #room = new Map<string, Allocatable>();

  constructor(pool: Pool) {
    const { machines, runningTypes } = pool;
    const known = new Set(machines?.machines.map(({ type }) => type.toLowerCase()));
    this.pool = pool;
    this.#machines = machines?.matches ?? [];
    this.#isComplete =
      machines?.strangers.length === 0 && [...runningTypes].every((type) => known.has(type.toLowerCase()));
  }

  of(demands: Demands, circumstances: Circumstances = {}): Fit {
    // A pod that runs has got past it.
    if (demands.obstacle && !circumstances.runsOn) return refusal('closed', demands.obstacle);
    const { closed, hasFixedSize, taints, doubts = [] } = this.pool.offer;
    const why = closed ?? (hasFixedSize && !circumstances.isResident ? 'it has a fixed size' : undefined);
    if (why !== undefined) return refusal('closed', `gets no node from the pool, as ${why}`);

    const [nearest = refusal('label', 'has a node affinity that no node can meet')] = demands.terms
      .map((term) => this.#fitWithSize(term, demands.requests, circumstances))
      .toSorted((a, b) => distanceOf(a) - distanceOf(b));
    return {
      misfits: [...taintMisfits(taints, demands.tolerations), ...nearest.misfits],
      doubts: unique([...demands.unmodelled, ...nearest.doubts, ...doubts, ...this.#unappliedFilters()]),
    };
  }

  /** By taints and labels alone, which is all that decides where a DaemonSet runs. */
  attracts({ tolerations, terms }: Demands, machine?: Machine): boolean | null {
    if (taintMisfits(this.pool.offer.taints, tolerations).length > 0) return false;
    const possible = terms
      .map((term) => this.#fitTerm(term))
      .filter(({ misfits }) => misfits.length === 0)
      .filter(({ machines }) => !machine || machines.some(({ type }) => type === machine.type));
    if (possible.length === 0) return false;
    return possible.some(({ doubts }) => doubts.length === 0) || null;
  }

  /** What a node of this type has left for a pod, once the DaemonSets have theirs. */
  roomOn(machine: Machine): Allocatable {
    const known = this.#room.get(machine.type);
    if (known) return known;
    // A type that the pool does not allow yet would get them all.
    const asked = this.#machines.some(({ type }) => type === machine.type) ? machine : undefined;
    const daemons = this.pool.daemonSets.map(({ demands }) => ({
      requests: demands.requests,
      runs: this.attracts(demands, asked),
    }));
    const left = (room: Resources, counts: (runs: boolean | null) => boolean): Resources => {
      const taken = sumResources(daemons.filter(({ runs }) => counts(runs)).map(({ requests }) => requests));
      return Object.fromEntries(
        Object.entries(room).map(([name, all]) => [name, all - (own(taken, name) ?? 0)]),
      );
    };
    const { least, most } = this.pool.offer.allocatable(machine);
    const room = { least: left(least, (runs) => runs !== false), most: left(most, (runs) => runs === true) };
    this.#room.set(machine.type, room);
    return room;
  }

  #fitTerm(term: PodRule[]): TermFit {
    const key = JSON.stringify(term);
    const fit = this.#terms.get(key) ?? fitTerm(this.pool, term, this.#machines, this.#isComplete);
    this.#terms.set(key, fit);
    return fit;
  }

  #fitWithSize(term: PodRule[], requests: Resources, circumstances: Circumstances): Fit {
    const labels = this.#fitTerm(term);
    const size = this.#fitSize(labels.machines, requests, circumstances);
    // Types that the catalogue lacks may be large enough.
    const isOpen = !this.#isComplete && size.misfits.some(({ rule }) => rule !== 'limit');
    const rest = isOpen ? { misfits: [], doubts: ['machines that the catalogue lacks'] } : size;
    return { misfits: [...labels.misfits, ...rest.misfits], doubts: [...labels.doubts, ...rest.doubts] };
  }

  #fitSize(machines: Machine[], requests: Resources, { isResident, runsOn, pods = 1 }: Circumstances): Fit {
    if (machines.length === 0) return refusal('size', 'gets no node from the pool, as no machine matches it');
    const large = machines.filter((machine) => lacking(requests, this.roomOn(machine).most).length === 0);
    if (large.length === 0) return this.#tooLarge(machines, requests);

    let allowed = large;
    for (const { resource, amount, path } of limitsOf(this.pool)) {
      const used = isResident ? 0 : (own(this.pool.used, resource) ?? 0);
      const taken = (machine: Machine): number =>
        (own(capacityOf(this.pool, machine), resource) ?? 0) *
        nodesFor(pods, requests, this.roomOn(machine).least);
      const within = allowed.filter((machine) => taken(machine) <= Math.max(amount - used, 0));
      if (within.length === 0)
        return overLimit({ resource, amount, path }, used, Math.min(...allowed.map(taken)));
      allowed = within;
    }

    const [shortfall] = shortfallsOf(allowed, this.pool.machines?.query.varieties);
    if (shortfall) {
      const { variety, values } = shortfall;
      const message = `leaves the pool ${values.length} of the ${variety.least} values of ${variety.of.title} that its minValues asks for`;
      const edits = [{ path: variety.path, value: values.length || undefined }];
      return refusal('limit', message, { remedy: { label: `Lower minValues to ${values.length}`, edits } });
    }

    const doubtsOn = (machine: Machine): string[] => {
      if (runsOn?.has(machine.type)) return [];
      const { least, most } = this.roomOn(machine);
      return [
        ...Object.keys(requests).flatMap((name) => (Object.hasOwn(most, name) ? [] : `its ${name}`)),
        ...(lacking(requests, least).length > 0 ? ['how much of a node is reserved'] : []),
      ];
    };
    const surest = allowed.find((machine) => doubtsOn(machine).length === 0) ?? allowed.at(-1);
    return { misfits: [], doubts: surest ? doubtsOn(surest) : [] };
  }

  #tooLarge(machines: Machine[], requests: Resources): Fit {
    const lacks = machines.map((machine) => lacking(requests, this.roomOn(machine).most));
    const everywhere = Object.keys(requests).filter((name) => lacks.every((names) => names.includes(name)));
    const demand = `needs ${describeResources(requests, everywhere.length > 0 ? everywhere : unique(lacks.flat()))}`;
    const [only, ...others] = everywhere;
    if (only === undefined || others.length > 0 || only === 'pods')
      return refusal('size', `${demand}, which no new node of the pool leaves for pods`, { demand });
    const most = Math.max(...machines.map((machine) => this.roomOn(machine).most[only] ?? 0));
    const has = most > 0 ? `leaves pods at most ${describeAmount(only, most)}` : 'has none';
    return refusal('size', `${demand}, and a new node of the pool ${has}`, { demand });
  }

  /** Filters that the catalogue could not apply leave more machines than the pool really has. */
  #unappliedFilters(): string[] {
    const { offer, machines } = this.pool;
    const isOwn = (path: string): boolean =>
      offer.labels.some((label) => label.path === path && !offer.mayCarry(label.key));
    return (machines?.notApplied ?? []).flatMap(({ path, title }) =>
      isOwn(path) ? [] : `the pool's filter on ${title}`,
    );
  }
}

function overLimit({ resource, amount, path }: PoolLimit, used: number, needed: number): Fit {
  const limit = describeAmount(resource, amount);
  const inUse = used > 0 ? `, with ${describeAmount(resource, used)} in use` : '';
  const message = `needs a node that would take the pool past its limit of ${limit}${inUse}`;
  const enough = Math.ceil((used + needed) / (resource === 'memory' ? GIB : 1));
  const label = `Raise the limit to ${describeAmount(resource, resource === 'memory' ? enough * GIB : enough)}`;
  const edits = [{ path, value: resource === 'memory' ? `${enough}Gi` : enough }];
  return refusal('limit', message, { remedy: { label, edits } });
}
