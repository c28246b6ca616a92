import { z } from 'zod';
import { jsonObject, refreshedAt } from './common.ts';
import { CostForecast, EstateCost, Money, priceSource, Saving } from './machines.ts';
import { Resource } from './resources.ts';
import { UsageTotal } from './usage.ts';

const { incomplete } = EstateCost.shape;

export const CostGrouping = z.union(
  [z.enum(['cluster', 'provider', 'capacity']), z.templateLiteral(['label:', z.string().min(1)])],
  'must be cluster, provider, capacity or label:KEY',
);
export type CostGrouping = z.infer<typeof CostGrouping>;

export const CostGroup = UsageTotal.extend({
  id: z
    .string()
    .nullable()
    .describe("A cluster's name, a provider's id, a capacity type or a label's value, if any"),
  title: z.string(),
  spotMonthly: z.array(Money).describe('The part of `monthly` that is spot'),
}).meta({ id: 'CostGroup' });
export type CostGroup = z.infer<typeof CostGroup>;

export const CostBreakdown = z
  .object({
    total: CostGroup,
    items: z.array(CostGroup).describe('By title. Each node is in one group'),
    labelKeys: z.array(z.string()).describe('The labels that there are to group by'),
    sources: z.array(priceSource),
    incomplete,
    refreshedAt,
  })
  .meta({ id: 'CostBreakdown' });
export type CostBreakdown = z.infer<typeof CostBreakdown>;

export const CostDay = z
  .object({
    day: z.string().describe('`2026-08-06`, in UTC'),
    nodes: z.int(),
    unpricedNodes: z.int(),
    monthly: z.array(Money).describe('What a month would have cost with the nodes of that day'),
    spotMonthly: z.array(Money),
    incomplete: z.boolean().describe('Something could not be read that day, so the figures may be too low'),
    madeUp: z.boolean().describe("It includes the sandbox's invented past"),
  })
  .meta({ id: 'CostDay' });
export type CostDay = z.infer<typeof CostDay>;

export const CostTrend = z
  .object({
    items: z.array(CostDay).describe('Oldest first. A day without a sample is left out'),
    from: z.string().describe('The first day that was asked for'),
    to: z.string().describe('Today'),
    sampling: z.boolean().describe("Today's first sample is still being taken"),
  })
  .meta({ id: 'CostTrend' });
export type CostTrend = z.infer<typeof CostTrend>;

export const EstateSaving = Saving.extend({
  saved: Saving.shape.saved.unwrap(),
  cost: CostForecast,
  resource: z.string().describe('Its address. With `base` and `draft`, this is an item of a change'),
  base: jsonObject,
  draft: jsonObject,
  name: z.string(),
  kindTitle: z.string(),
  cluster: z.string(),
  labels: Resource.shape.labels,
  owner: Resource.shape.owner,
  denied: z.string().optional().describe('Why the caller cannot edit the resource'),
}).meta({ id: 'EstateSaving' });
export type EstateSaving = z.infer<typeof EstateSaving>;

export const EstateSavings = z
  .object({
    items: z.array(EstateSaving).describe('The greatest first, within each currency'),
    total: z.int(),
    saved: z
      .array(Money)
      .describe('The sum of the best saving of each resource, since those of one resource overlap'),
    pending: z.int().describe('Resources that are still being looked at'),
    unread: z.int().describe('Resources that could not be looked at'),
    incomplete,
  })
  .meta({ id: 'EstateSavings' });
export type EstateSavings = z.infer<typeof EstateSavings>;
