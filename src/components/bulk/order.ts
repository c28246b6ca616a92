import type { ListItem } from '#core/api/resources.ts';
import { isProduction, labelTexts } from '#core/labels.ts';
import { unique } from '#core/machines/collections.ts';

/** One resource of a change that is not stored yet. */
export type Target = Pick<ListItem, 'cluster' | 'labels' | 'owner'> & { address: string };

export interface Order {
  label: string;
  isFirst: (target: Target) => boolean;
}

const AS_SELECTED: Order = { label: 'As selected', isFirst: () => true };

/** The ways to put some of the targets before the others. The first is the default. */
export function ordersOf(targets: Target[]): [Order, ...Order[]] {
  const splits = ({ isFirst }: Order): boolean => targets.some(isFirst) && !targets.every(isFirst);
  const cautious: Order = { label: 'All but production', isFirst: ({ labels }) => !isProduction(labels) };
  const byLabel = unique(targets.flatMap(({ labels }) => labelTexts(labels)))
    .toSorted()
    .map((text): Order => ({ label: text, isFirst: ({ labels }) => labelTexts(labels).includes(text) }));
  const byCluster = unique(targets.map(({ cluster }) => cluster))
    .toSorted()
    .map((name): Order => ({ label: `Cluster ${name}`, isFirst: ({ cluster }) => cluster === name }));
  const others = [...byLabel, ...byCluster].filter(splits);
  return splits(cautious) ? [cautious, AS_SELECTED, ...others] : [AS_SELECTED, ...others];
}

/** Whatever is chosen to go first, production comes last within it and within the rest. */
export function stageOf(target: Target, order: Order): number {
  return order === AS_SELECTED ? 0 : (order.isFirst(target) ? 0 : 2) + (isProduction(target.labels) ? 1 : 0);
}

export function inOrder(targets: Target[], order: Order): Target[] {
  return targets.toSorted((a, b) => stageOf(a, order) - stageOf(b, order));
}
