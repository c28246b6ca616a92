import type { CostForecast, Money, Move } from '../api/machines.ts';
import type { Capacity, Machine, Offer } from './catalog.ts';
import { isList } from './constraints.ts';
import { groupAlike, runningOf, sumMoney, type PricedNode } from './cost.ts';
import type { Outcome } from './outcome.ts';
import { isPriced, monthlyOf, sizeOf, type Quote } from './prices.ts';

/** Nodes of one type and offer, and how many. */
interface Holding extends Quote {
  nodes: number;
}

/** What a definition allows. */
class Choice {
  readonly #matches: Map<string, Machine>;

  readonly spotPercent: number | undefined;

  constructor({ matches, constraints }: Outcome) {
    this.spotPercent = constraints
      .filter(isList)
      .find(({ spotPercent }) => spotPercent !== undefined)?.spotPercent;
    this.#matches = new Map(matches.map((machine) => [machine.type, machine]));
  }

  hasType({ type }: Machine): boolean {
    return this.#matches.has(type);
  }

  has({ machine, offer: { region, capacity } }: Quote): boolean {
    const offers = this.#matches.get(machine.type)?.offers;
    return offers?.some((offer) => offer.region === region && offer.capacity === capacity) ?? false;
  }

  quotes(isWanted: (offer: Offer) => boolean): Quote[] {
    return [...this.#matches.values()].flatMap((machine) =>
      machine.offers
        .filter(isWanted)
        .filter(isPriced)
        .map((offer) => ({ machine, offer })),
    );
  }
}

const monthOf = ({ offer, nodes }: Holding): Money => ({
  amount: monthlyOf(offer) * nodes,
  currency: offer.source.currency,
});

function cheapest(holdings: Holding[]): Holding | undefined {
  return holdings.reduce<Holding | undefined>(
    (best, each) => (best && monthOf(best).amount <= monthOf(each).amount ? best : each),
    undefined,
  );
}

/**
 * The cheapest equivalent that the change lets in, if it beats what runs. What was allowed before and not chosen was
 * passed over for a reason that we cannot see, such as pods that ask for amd64, so that reason is taken to hold.
 */
function bargainFor(held: Holding, before: Choice, after: Choice): Holding | undefined {
  const isNear = ({ region }: Offer): boolean => region === held.offer.region;
  const had = before.quotes(isNear);
  // Under a share, only some of the nodes go to spot: `keepShare` moves those.
  const turnsSpot = after.spotPercent === undefined && !had.some(({ offer }) => offer.capacity === 'spot');
  const hadArchitectures = new Set(had.map(({ machine }) => machine.architecture));
  const newcomers = after.quotes(isNear).filter((quote) => {
    const { machine, offer } = quote;
    return (
      sizeOf(quote) === sizeOf(held) &&
      !before.has(quote) &&
      (machine.type === held.machine.type || !before.hasType(machine)) &&
      (offer.capacity === held.offer.capacity || (offer.capacity === 'spot' && turnsSpot)) &&
      (machine.architecture === held.machine.architecture || !hadArchitectures.has(machine.architecture))
    );
  });
  const best = cheapest([held, ...newcomers.map((quote) => ({ ...quote, nodes: held.nodes }))]);
  return best === held ? undefined : best;
}

/** For nodes that the change rules out: the cheapest way to the same capacity, as like them as is still allowed. */
function replacementFor(held: Holding, after: Choice): Holding | undefined {
  const { machine: old, offer: bought } = held;
  const likenesses: ((quote: Quote) => boolean)[] = [
    ({ machine }) => machine.cloud === old.cloud,
    ({ offer }) => offer.region === bought.region,
    ({ offer }) => offer.capacity === bought.capacity,
    ({ machine }) => machine.type === old.type,
    ({ machine }) => machine.architecture === old.architecture,
    (quote) => sizeOf(quote) === sizeOf(held),
    ({ machine }) => (machine.category === 'burstable') === (old.category === 'burstable'),
    ({ machine }) => machine.vcpus >= old.vcpus,
  ];
  let quotes = after.quotes(() => true).filter(({ machine }) => old.gpus === 0 || machine.gpus > 0);
  for (const isAlike of likenesses) if (quotes.some(isAlike)) quotes = quotes.filter(isAlike);
  // Amounts in different currencies cannot be compared.
  const currency = quotes[0]?.offer.source.currency;
  const needed = (quote: Quote): number => {
    if (sizeOf(quote) === sizeOf(held)) return held.nodes;
    const { vcpus, memoryGiB, gpus } = quote.machine;
    return Math.ceil(
      held.nodes * Math.max(old.vcpus / vcpus, old.memoryGiB / memoryGiB, old.gpus / (gpus || 1)),
    );
  };
  return cheapest(
    quotes
      .filter(({ offer }) => offer.source.currency === currency)
      .map((quote) => ({ ...quote, nodes: needed(quote) })),
  );
}

/** Nodes that run, and what they become. The two are the same object when they stay. */
interface Fate {
  held: Holding;
  next: Holding;
}

/** Moves nodes between spot and on-demand, the cheapest first, until a changed share is met. */
function keepShare(fates: Fate[], before: Choice, after: Choice): Fate[] {
  const { spotPercent } = after;
  if (spotPercent === undefined || spotPercent === before.spotPercent) return fates;
  const count = (some: Fate[]): number => some.reduce((total, { next }) => total + next.nodes, 0);
  const onSpot = count(fates.filter(({ next }) => next.offer.capacity === 'spot'));
  const missing = Math.floor((count(fates) * spotPercent) / 100) - onSpot;
  // A share that was not being met is not met by a step away from it either.
  if (before.spotPercent !== undefined && missing * (spotPercent - before.spotPercent) < 0) return fates;
  const capacity: Capacity = missing > 0 ? 'spot' : 'on-demand';
  let left = Math.abs(missing);
  return fates
    .toSorted((a, b) => a.next.offer.hourly - b.next.offer.hourly)
    .flatMap((fate) => {
      const { held, next } = fate;
      const quote = after
        .quotes((offer) => offer.capacity === capacity && offer.region === next.offer.region)
        .find(({ machine }) => machine.type === next.machine.type);
      if (!quote || left === 0 || next.offer.capacity === capacity || next.nodes !== held.nodes)
        return [fate];
      const nodes = Math.min(left, held.nodes);
      left -= nodes;
      const others = { ...held, nodes: held.nodes - nodes };
      return [
        { held: { ...held, nodes }, next: { ...quote, nodes } },
        { held: others, next: next === held ? others : { ...next, nodes: others.nodes } },
      ].filter((part) => part.held.nodes > 0);
    });
}

/** Undefined for nodes that have no price, or that the kind's part of the catalogue lacks. */
function holdingOf(alike: [PricedNode, ...PricedNode[]], machines: Machine[]): Holding | undefined {
  const [{ node, region, capacity }] = alike;
  const type = node.type?.toLowerCase();
  const machine = machines.find((each) => each.type.toLowerCase() === type);
  const offer = machine?.offers.find((each) => each.region === region && each.capacity === capacity);
  return machine && isPriced(offer) ? { machine, offer, nodes: alike.length } : undefined;
}

function sideOf(holding: Holding): Move['from'] {
  const { machine, offer, nodes } = holding;
  return {
    type: machine.type,
    capacity: offer.capacity,
    region: offer.region,
    nodes,
    monthly: monthOf(holding),
  };
}

/** A month of the running nodes, unchanged. */
export function steadyForecast(nodes: PricedNode[]): CostForecast {
  const { monthly, unpricedNodes, estimatedNodes } = runningOf(nodes);
  return {
    before: monthly,
    after: monthly,
    nodes: nodes.length,
    unpricedNodes,
    unplacedNodes: 0,
    estimate: estimatedNodes > 0,
    moves: [],
  };
}

/**
 * A month of the running nodes, now and once they have been replaced under the changed definition. Savings, the machine
 * panel, the review and a change's total all take their figures from here, so they agree.
 */
export function forecast(nodes: PricedNode[], from: Outcome, to: Outcome): CostForecast {
  const [before, after] = [new Choice(from), new Choice(to)];
  const steady = steadyForecast(nodes);
  const fates: Fate[] = [];
  const unknown: Money[] = [];
  let unplacedNodes = 0;
  for (const alike of groupAlike(nodes)) {
    const held = holdingOf(alike, from.machines);
    if (!held) unknown.push(...alike.flatMap(({ monthly }) => monthly ?? []));
    // A node that was not allowed before either is none of this change's doing.
    else if (!before.has(held)) fates.push({ held, next: held });
    else if (after.has(held)) fates.push({ held, next: bargainFor(held, before, after) ?? held });
    else {
      const next = replacementFor(held, after);
      if (!next) unplacedNodes += held.nodes;
      fates.push({ held, next: next ?? held });
    }
  }
  const shared = keepShare(fates, before, after);
  const moved = shared.filter(({ held, next }) => held !== next);
  if (moved.length === 0) return { ...steady, unplacedNodes };
  return {
    ...steady,
    unplacedNodes,
    after: sumMoney([...unknown, ...shared.map(({ next }) => monthOf(next))]),
    estimate: steady.estimate || moved.some(({ next }) => next.offer.source.estimate),
    moves: moved
      .map(({ held, next }) => ({ from: sideOf(held), to: sideOf(next) }))
      .toSorted((a, b) => b.from.monthly.amount - a.from.monthly.amount),
  };
}
