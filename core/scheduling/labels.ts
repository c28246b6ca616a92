import { own } from '../json.ts';
import type { Machine, Offer } from '../machines/catalog.ts';
import { groupBy } from '../machines/collections.ts';
import { isList, listed, valuesOf } from '../machines/constraints.ts';
import { regionOfZone } from '../machines/cost.ts';
import { labelTest, labelsToTry, type Label } from '../requirements.ts';
import type { Fit, Misfit, Remedy } from './misfit.ts';
import type { NodeOffer, OfferedLabel, Pool } from './offer.ts';
import { HOSTNAME, ZONE, type PodRule } from './pods.ts';

/** Gives a machine with only the offers that a pod could use, or nothing. */
type Narrow = (machine: Machine) => Machine | undefined;

/** Only Kubernetes and Karpenter set these. */
const RESERVED = /^([^/]+\.)?(kubernetes\.io|k8s\.io)\/|^karpenter\.[^/]+\//;

const COMPARISONS = { Gt: 'above', Gte: 'of at least', Lt: 'below', Lte: 'of at most' };

function describeRule({ key, operator = '', values }: PodRule): string {
  if (operator === 'In') return `${key}=${listed(values, 'or')}`;
  if (operator === 'NotIn') return `${key} other than ${listed(values, 'or')}`;
  if (operator === 'Exists') return `the label ${key}`;
  if (operator === 'DoesNotExist') return `a node without the label ${key}`;
  return `${key} ${own(COMPARISONS, operator) ?? operator} ${values[0]}`;
}

function demandOf(rules: PodRule[]): string {
  const volume = rules.find(({ isVolume, key, operator }) => isVolume && key === ZONE && operator === 'In');
  if (volume && rules.length === 1) return `has a volume in ${listed(volume.values, 'or')}`;
  const all = rules.map((rule) => describeRule(rule) + (rule.isVolume ? ' for a volume' : ''));
  return `needs ${[...new Set(all)].join(' and ')}`;
}

/** The values that the pod names and would take. */
const wantedBy = (rules: PodRule[]): string[] =>
  rules.flatMap(({ operator, values }) => (operator === 'In' ? values : [])).filter(labelTest(rules));

function withOffers(isUsable: (offer: Offer) => boolean): Narrow {
  return (machine) => {
    const offers = machine.offers.filter(isUsable);
    return offers.length > 0 ? { ...machine, offers } : undefined;
  };
}

/** Undefined for a label that says nothing about the machine. */
function narrowerFor(offer: NodeOffer, key: string, rules: PodRule[]): Narrow | undefined {
  const admits = labelTest(rules);
  if (key === ZONE) {
    const regions = wantedBy(rules).map(regionOfZone);
    if (regions.length === 0 || regions.includes(undefined)) return undefined;
    return withOffers(({ region }) => regions.includes(region));
  }
  const label = offer.machineLabel(key);
  if (!label) return undefined;
  if (label.facet === 'region') return withOffers(({ region }) => admits(region));
  if (label.facet === 'capacity') {
    // A reservation holds on-demand machines.
    const takesReserved = wantedBy(rules).includes('reserved');
    return withOffers(({ capacity }) => admits(capacity) || (takesReserved && capacity === 'on-demand'));
  }
  const constraint = { ...label, title: key, values: undefined };
  return (machine) => {
    const [value] = valuesOf(constraint, machine);
    return label.unknownFor?.(machine) || admits(value) ? machine : undefined;
  };
}

const narrowed = (machines: Machine[], narrow: Narrow): Machine[] =>
  machines.flatMap((machine) => narrow(machine) ?? []);

/** Those of any machines that one term's machine labels allow, whatever the pool's own rules. */
export function machinesFor(offer: NodeOffer, term: PodRule[], machines: Machine[]): Machine[] {
  return [...groupBy(term, ({ key }) => key)].reduce((left, [key, rules]) => {
    const narrow = narrowerFor(offer, key, rules);
    return narrow ? narrowed(left, narrow) : left;
  }, machines);
}

function remedyFor(
  offer: NodeOffer,
  key: string,
  rules: PodRule[],
  offered: OfferedLabel[],
): Remedy | undefined {
  const [value] = wantedBy(rules);
  if (value === undefined) return undefined;
  if (offered.length === 0 && RESERVED.test(key)) return undefined;
  if (offered.length === 0)
    return offer.addLabel && { label: `Add the label ${key}=${value}`, edits: offer.addLabel(key, value) };
  const refusing = offered.find((label) => !labelTest([label])(value));
  if (!refusing?.write || !['In', 'NotIn'].includes(refusing.operator ?? '')) return undefined;
  const others = refusing.values.filter((each) => each !== value);
  const edits = refusing.write(refusing.operator === 'In' ? [...others, value] : others);
  return { label: key === ZONE ? `Allow the zone ${value}` : `Allow ${key}=${value}`, edits };
}

/** The definition itself lists the label's values, so no type that the catalogue lacks can have another. */
function isRuledOut({ offer, machines }: Pool, key: string, admits: (label: Label) => boolean): boolean {
  const facet = offer.machineLabel(key)?.facet ?? 'other';
  const lists = machines?.constraints.filter(isList).filter((list) => list.facet === facet) ?? [];
  return lists.some(
    ({ values, excludes, read }) => facet !== 'other' && !excludes && !read && values?.some(admits) === false,
  );
}

export interface TermFit extends Fit {
  /** The pool's machines that the term allows. After a misfit, those that its other rules allow. */
  machines: Machine[];
}

/** Holds one term of a pod against what a pool offers. `isComplete` says that `machines` are all that it can start. */
export function fitTerm(pool: Pool, term: PodRule[], machines: Machine[], isComplete: boolean): TermFit {
  const { offer, foreignLabels } = pool;
  const fit: TermFit = { misfits: [], doubts: [], machines };

  for (const [key, rules] of groupBy(term, (rule) => rule.key)) {
    const admits = labelTest(rules);
    const offered = offer.labels.filter((label) => label.key === key);
    const isOfMachine = offer.machineLabel(key) !== undefined;
    const refuse = (rule: Misfit['rule'], why: string, remedy?: Remedy): void =>
      void fit.misfits.push({ rule, message: `${demandOf(rules)}, ${why}`, demand: demandOf(rules), remedy });
    const isOffered = labelTest(offered);
    const couldBe = (label: Label): boolean => {
      if (key === HOSTNAME) return label === '\0';
      if (label === undefined) return key !== ZONE && isOffered(label);
      return offered.length > 0 ? isOffered(label) : isOfMachine || key === ZONE;
    };

    if (offer.refuses?.(key)) {
      refuse('label', 'and no node is started for a pod that names this label');
      continue;
    }
    if (
      offered.length === 0 &&
      !isOfMachine &&
      key !== HOSTNAME &&
      (offer.mayCarry(key) || foreignLabels.has(key))
    ) {
      fit.doubts.push(key === ZONE ? 'which zones the pool reaches' : `the label ${key}`);
    } else if (!labelsToTry([...rules, ...offered]).some((label) => couldBe(label) && admits(label))) {
      if (key === HOSTNAME) refuse('label', 'which no new node will have');
      else if (isOfMachine) refuse('machine', 'which the pool does not offer');
      else refuse('label', 'which the pool does not offer', remedyFor(offer, key, rules, offered));
      continue;
    }

    const narrow = narrowerFor(offer, key, rules);
    if (!narrow) continue;
    const left = narrowed(fit.machines, narrow);
    const unknownFor = offer.machineLabel(key)?.unknownFor;
    if (left.length > 0) {
      if (unknownFor && left.every(unknownFor)) fit.doubts.push(`the label ${key}`);
      fit.machines = left;
    } else if (!isComplete && !isRuledOut(pool, key, admits)) fit.doubts.push(`the label ${key}`);
    else if (machines.length > 0) {
      const alone = narrowed(machines, narrow).length > 0;
      refuse(
        'machine',
        `which none of the pool's machines has${alone ? ' together with its other labels' : ''}`,
      );
    }
  }
  return fit;
}
