import type { MachineChange, MachineItem, MachineReport, PriceState } from '../api/machines.ts';
import { counted } from '../form/words.ts';
import type { Issue } from '../issue.ts';
import type { Capacity, Machine } from './catalog.ts';
import { unique } from './collections.ts';
import { isActive, isList } from './constraints.ts';
import { countOptions } from './counts.ts';
import { fixesFor } from './fixes.ts';
import { limitsTooLow } from './limits.ts';
import { tally } from './match.ts';
import { clashesIn, reasonsFor, summarise, typesOf, type Outcome } from './outcome.ts';
import { byPrice, isPriced } from './prices.ts';
import type { AnsweredType } from './query.ts';
import { savingsFor } from './savings.ts';
import { shortfallFix } from './variety.ts';

/** With fewer types than this, one shortage can take every spot node at once. */
const SAFE_SPOT_TYPES = 5;

export interface Slice {
  offset: number;
  limit: number;
}

function isAllowed({ constraints }: Outcome, capacity: Capacity): boolean {
  return constraints
    .filter(isList)
    .filter((field) => field.facet === 'capacity' && isActive(field))
    .every((field) => field.values?.includes(capacity) !== Boolean(field.excludes));
}

function priceOf(outcome: Outcome, { offers }: Machine, capacity: Capacity): PriceState {
  if (!isAllowed(outcome, capacity)) return 'not-allowed';
  const offer = offers.find((each) => each.capacity === capacity);
  if (!offer) return 'not-offered';
  return isPriced(offer) ? { hourly: offer.hourly, region: offer.region, ...offer.source } : 'unknown';
}

function itemOf(outcome: Outcome, machine: Machine): MachineItem {
  const { type, cloud, family, vcpus, memoryGiB, architecture, gpus, accelerator, offers } = machine;
  const regions = new Set(offers.filter(({ confirmed }) => confirmed).map(({ region }) => region));
  return {
    type,
    cloud,
    family,
    vcpus,
    memoryGiB,
    architecture,
    gpus,
    accelerator,
    regions: [...regions].toSorted(),
    unconfirmedRegions: unique(
      offers.map(({ region }) => region).filter((id) => !regions.has(id)),
    ).toSorted(),
    onDemand: priceOf(outcome, machine, 'on-demand'),
    spot: priceOf(outcome, machine, 'spot'),
  };
}

function strangerItem(outcome: Outcome, answered: AnsweredType): MachineItem[] {
  const { clouds, location } = outcome.query;
  const price = (capacity: Capacity): PriceState =>
    isAllowed(outcome, capacity) ? 'unknown' : 'not-allowed';
  return clouds.slice(0, 1).map((cloud) => ({
    ...answered,
    cloud,
    regions: location?.region === undefined ? [] : [location.region],
    unconfirmedRegions: [],
    onDemand: price('on-demand'),
    spot: price('spot'),
  }));
}

function thinSpot({ matches, strangers, constraints }: Outcome): Issue[] {
  const onSpot = matches.filter(({ offers }) => offers.some(({ capacity }) => capacity === 'spot')).length;
  const count = onSpot + strangers.length;
  if (onSpot === 0 || count >= SAFE_SPOT_TYPES) return [];
  const naming = constraints.find((field) => ['type', 'family'].includes(field.facet) && isActive(field));
  const message = `Spot rests on only ${counted(count, 'type')}, so one shortage can take every spot node at once.`;
  return [{ path: naming?.path ?? '', message, severity: 'warning' }];
}

function locationOf({ query: { location }, machines }: Outcome): MachineReport['location'] {
  if (!location) return undefined;
  const known = location.source ? [] : tally(machines, [], { facet: 'region', title: '', values: [] }).keys();
  return { ...location, choices: [...known].toSorted() };
}

/** Everything that the editor shows of one draft. Only the items in `slice` are spelt out. */
export function report(outcome: Outcome, { offset, limit }: Slice): MachineReport {
  const { query, machines, constraints, matches, strangers, answeredBy } = outcome;
  const clashes = clashesIn(outcome);
  const reasons = reasonsFor(outcome, clashes);
  const { options, idle } = countOptions(machines, constraints);
  const known = matches.toSorted(byPrice).slice(offset, offset + limit);
  const strange = strangers.slice(Math.max(0, offset - matches.length)).slice(0, limit - known.length);
  const items = [
    ...known.map((machine) => itemOf(outcome, machine)),
    ...strange.flatMap((answered) => strangerItem(outcome, answered)),
  ];
  return {
    ...summarise(outcome),
    items,
    reasons,
    fixes: clashes[0]
      ? fixesFor(machines, constraints, clashes[0], query.varieties)
      : shortfallFix(outcome.shortfalls),
    savings: savingsFor(machines, constraints, matches),
    warnings: [
      ...(reasons.length > 0 || answeredBy ? [] : idle),
      ...thinSpot(outcome),
      ...limitsTooLow(outcome),
    ],
    options,
    notApplied: outcome.notApplied,
    answeredBy,
    answerFailure: query.answer && 'failure' in query.answer ? query.answer.failure : undefined,
    location: locationOf(outcome),
  };
}

/** What a change does to the choice of machines. A new resource has no `before`. */
export function compare(before: Outcome | undefined, after: Outcome): MachineChange {
  const had = new Set(before ? typesOf(before) : []);
  const has = new Set(typesOf(after));
  const oneSided =
    before && before.answeredBy !== after.answeredBy ? (before.answeredBy ?? after.answeredBy) : undefined;
  return {
    before: before && summarise(before),
    after: {
      ...summarise(after),
      reasons: reasonsFor(after, clashesIn(after)),
      notApplied: after.notApplied,
      answeredBy: after.answeredBy,
      location: locationOf(after),
    },
    gained: [...has].filter((type) => !had.has(type)),
    lost: [...had].filter((type) => !has.has(type)),
    caveat:
      oneSided &&
      `${oneSided} matched one side and the catalogue the other, so some differences may not be real.`,
  };
}
