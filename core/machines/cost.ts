import type { Cost, Money, NodeCost } from '../api/machines.ts';
import type { Node } from '../api/resources.ts';
import type { Running } from '../api/usage.ts';
import { own } from '../json.ts';
import type { Capacity, Offer, PriceSource } from './catalog.ts';
import { groupBy, unique } from './collections.ts';
import { isPriced, monthlyOf } from './prices.ts';

/** `eu-west-1a`, `europe-west3-b`, `fsn1-dc14` and `westeurope-1` to their region. Azure's bare `1` names none. */
export function regionOfZone(zone: string): string | undefined {
  const region = /^[a-z]{2}(?:-[a-z]+)+-\d+/.exec(zone)?.[0] ?? zone.replace(/-([a-z]|\d|dc\d+)$/, '');
  return /^[a-z]/.test(region) ? region : undefined;
}

export function regionOfNode({ labels, zone }: Node): string | undefined {
  return own(labels, 'topology.kubernetes.io/region') ?? (zone ? regionOfZone(zone) : undefined);
}

/** One sum for each currency. */
export function sumMoney(amounts: Money[]): Money[] {
  return [...groupBy(amounts, ({ currency }) => currency)]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([currency, parts]) => ({
      currency,
      amount: parts.reduce((total, { amount }) => total + amount, 0),
    }));
}

export type OfferFinder = (type: string, region: string, capacity: Capacity) => Offer | undefined;

export interface PricedNode {
  node: Node;
  /** A node that does not say that it is spot counts as on-demand. */
  capacity: Capacity;
  region?: string;
  /** These two are absent when the price is unknown. */
  monthly?: Money;
  source?: PriceSource;
}

/** `homeRegion` is for the nodes that do not name their own. */
export function priceNodes(nodes: Node[], findOffer: OfferFinder, homeRegion?: string): PricedNode[] {
  return nodes.map((node) => {
    const [capacity, region] = [node.lifecycle ?? 'on-demand', regionOfNode(node) ?? homeRegion];
    const offer = node.type && region ? findOffer(node.type, region, capacity) : undefined;
    if (!isPriced(offer)) return { node, capacity, region };
    const { source } = offer;
    return {
      node,
      capacity,
      region,
      source,
      monthly: { amount: monthlyOf(offer), currency: source.currency },
    };
  });
}

export function runningOf(nodes: PricedNode[]): Running {
  const count = (test: (node: PricedNode) => unknown): number => nodes.filter(test).length;
  return {
    nodes: nodes.length,
    spotNodes: count(({ capacity }) => capacity === 'spot'),
    vcpus: nodes.reduce((total, { node }) => total + (node.vcpus ?? 0), 0),
    monthly: sumMoney(nodes.flatMap(({ monthly }) => monthly ?? [])),
    unpricedNodes: count(({ monthly }) => !monthly),
    estimatedNodes: count(({ source }) => source?.estimate),
  };
}

/** What these nodes cost in a month. */
export function costOf(nodes: PricedNode[]): Cost {
  const { monthly, unpricedNodes } = runningOf(nodes);
  const sources = unique(nodes.flatMap(({ source }) => source ?? []));
  return { nodes: nodes.length, unpriced: unpricedNodes, monthly, sources };
}

/** Nodes of one type, bought in one way in one region. */
export const groupAlike = (nodes: PricedNode[]): [PricedNode, ...PricedNode[]][] => [
  ...groupBy(nodes, ({ node, capacity, region }) => `${node.type} ${capacity} ${region}`).values(),
];

export function itemisedCostOf(nodes: PricedNode[]): NodeCost {
  const lines = groupAlike(nodes).map((alike) => {
    const [{ node, capacity, region, monthly }] = alike;
    return {
      type: node.type ?? 'Unknown type',
      capacity,
      region,
      nodes: alike.length,
      monthly: monthly && { ...monthly, amount: monthly.amount * alike.length },
    };
  });
  return {
    ...costOf(nodes),
    lines: lines.toSorted((a, b) => (b.monthly?.amount ?? 0) - (a.monthly?.amount ?? 0)),
  };
}
