import type { JsonObject } from '../json.ts';
import type { Machine, Offer } from '../machines/catalog.ts';
import {
  amountOf,
  isActive,
  isList,
  keyOf,
  labelOf,
  offerFacet,
  offerTest,
  typeTest,
  valuesOf,
} from '../machines/constraints.ts';
import type { Constraint } from '../machines/query.ts';
import { setAt } from '../pointer.ts';
import type { PoolFit } from './fit.ts';
import { machinesFor } from './labels.ts';
import type { Remedy } from './misfit.ts';
import type { Demands } from './pods.ts';
import { lacking } from './size.ts';

/** More than this is no small edit. */
const MOST_STEPS = 5;

interface Candidate {
  machine: Machine;
  offer: Offer;
  broken: Constraint[];
}

/** The cheapest machine that would hold the pod, among those that break the fewest of the pool's constraints. */
function nearestMachine(fit: PoolFit, { terms, requests }: Demands): Candidate | undefined {
  const { offer: nodeOffer, machines: outcome } = fit.pool;
  const active = outcome?.constraints.filter(isActive) ?? [];
  const ofTypes = active.filter((each) => !offerFacet(each)).map((each) => [each, typeTest(each)] as const);
  const ofOffers = active
    .filter(isList)
    .filter(offerFacet)
    .map((each) => [each, offerTest(each)] as const);
  const price = ({ offer }: Candidate): number => offer.hourly ?? Infinity;

  let best: Candidate | undefined;
  for (const machine of terms.flatMap((term) => machinesFor(nodeOffer, term, outcome?.machines ?? []))) {
    const byType = ofTypes.flatMap(([each, passes]) => (passes(machine) ? [] : each));
    if (byType.length > (best?.broken.length ?? MOST_STEPS)) continue;
    if (lacking(requests, fit.roomOn(machine).least).length > 0) continue;
    for (const offer of machine.offers) {
      const broken = [...byType, ...ofOffers.flatMap(([each, passes]) => (passes(offer) ? [] : each))];
      if (!broken.every(({ write }) => write)) continue;
      const candidate = { machine, offer, broken };
      if (!best || (broken.length - best.broken.length || price(candidate) - price(best)) < 0)
        best = candidate;
    }
  }
  return best;
}

/** Loosens one constraint, just enough for the nearest machine. */
function widening(fit: PoolFit, demands: Demands): Remedy | undefined {
  const nearest = nearestMachine(fit, demands);
  const [constraint] = nearest?.broken ?? [];
  if (!nearest || !constraint) return undefined;
  const machine = { ...nearest.machine, offers: [nearest.offer] };
  if (!isList(constraint)) {
    const bound = constraint.measure(machine);
    if (bound === undefined || !constraint.write) return undefined;
    const label = `${constraint.side === 'max' ? 'Raise' : 'Lower'} each machine's ${constraint.title} to ${amountOf(constraint, bound)}`;
    return { label, edits: constraint.write(bound) };
  }
  const own = valuesOf(constraint, machine);
  const [value] = own;
  if (value === undefined || !constraint.write) return undefined;
  const keys = own.map((each) => keyOf(constraint, each));
  const others = (constraint.values ?? []).filter((each) => !keys.includes(keyOf(constraint, each)));
  return {
    label: `Allow the ${constraint.title} ${labelOf(constraint, value)}`,
    edits: constraint.write(constraint.excludes ? others : [...others, value]),
  };
}

export interface Admission {
  /** What it does, step by step. */
  steps: string[];
  draft: JsonObject;
}

/**
 * The smallest edit after which a pool would take some equal pods. It mends one misfit at a time and judges the result afresh,
 * so it offers nothing that the fit does not confirm.
 */
export async function admit(
  document: JsonObject,
  demands: Demands,
  fitOf: (document: JsonObject) => Promise<PoolFit | undefined>,
  pods = 1,
): Promise<Admission | undefined> {
  const steps: string[] = [];
  let draft = document;
  while (steps.length <= MOST_STEPS) {
    const fit = await fitOf(draft);
    if (!fit) return undefined;
    const [misfit] = fit.of(demands, { pods }).misfits;
    if (!misfit) return steps.length > 0 ? { steps, draft } : undefined;
    const isOfMachines = misfit.rule === 'machine' || misfit.rule === 'size';
    const remedy = isOfMachines ? widening(fit, demands) : misfit.remedy;
    if (!remedy || steps.includes(remedy.label)) return undefined;
    steps.push(remedy.label);
    draft = remedy.edits.reduce((edited, { path, value }) => setAt(edited, path, value), draft);
  }
  return undefined;
}
