import type { Cost, Money, NodeCost } from '../api/machines.ts';
import type { Node } from '../api/resources.ts';
import { own } from '../json.ts';
import type { Capacity, Offer } from './catalog.ts';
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
function sum(amounts: Money[]): Money[] {
  return [...groupBy(amounts, ({ currency }) => currency)]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([currency, parts]) => ({
      currency,
      amount: parts.reduce((total, { amount }) => total + amount, 0),
    }));
}

export function addCosts(costs: Cost[]): Cost {
  return {
    nodes: costs.reduce((total, { nodes }) => total + nodes, 0),
    unpriced: costs.reduce((total, { unpriced }) => total + unpriced, 0),
    monthly: sum(costs.flatMap(({ monthly }) => monthly)),
    sources: unique(costs.flatMap(({ sources }) => sources)),
  };
}

export type OfferFinder = (type: string, region: string, capacity: Capacity) => Offer | undefined;

/** What these nodes cost in a month. A node that does not say that it is spot counts as on-demand. */
export function costOfNodes(nodes: Node[], findOffer: OfferFinder, homeRegion?: string): NodeCost {
  const described = nodes.map((node) => ({
    type: node.type ?? 'Unknown type',
    capacity: node.lifecycle ?? 'on-demand',
    region: regionOfNode(node) ?? homeRegion,
  }));
  const groups = [...groupBy(described, (node) => JSON.stringify(node)).values()].map((alike) => {
    const [{ type, capacity, region }] = alike;
    const offer = region === undefined ? undefined : findOffer(type, region, capacity);
    const priced = isPriced(offer) ? offer : undefined;
    const monthly = priced && { amount: monthlyOf(priced) * alike.length, currency: priced.source.currency };
    return { line: { type, capacity, region, nodes: alike.length, monthly }, source: priced?.source };
  });
  const lines = groups.map(({ line }) => line);
  return {
    nodes: nodes.length,
    unpriced: lines.reduce((total, line) => total + (line.monthly ? 0 : line.nodes), 0),
    monthly: sum(lines.flatMap(({ monthly }) => monthly ?? [])),
    sources: unique(groups.flatMap(({ source }) => source ?? [])),
    lines: lines.toSorted((a, b) => (b.monthly?.amount ?? 0) - (a.monthly?.amount ?? 0)),
  };
}
