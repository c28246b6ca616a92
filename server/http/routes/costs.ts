import { z } from 'zod';
import { CostBreakdown, CostGrouping, CostTrend, EstateSavings } from '#core/api/costs.ts';
import { EstateCost } from '#core/api/machines.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { KEPT_DAYS } from '#server/state/usage/sampler.ts';
import { breakdownCsv, costBreakdown } from '#server/work/costs/breakdown.ts';
import type { Savings } from '#server/work/costs/savings.ts';
import { costTrend, type TrendSources } from '#server/work/costs/trend.ts';
import { estateCost } from '#server/work/costs/by-provider.ts';
import type { UsageReadSources } from '#server/work/read-sources.ts';
import { labelFilter } from '../input.ts';
import { csvDownload, route, type Route } from '../route.ts';

const MOST_SAVINGS = 1000;

const filters = z.object({
  cluster: z.string().optional(),
  label: labelFilter,
  provider: z.string().optional(),
});
const grouped = filters.extend({
  by: CostGrouping.default('cluster').describe('`cluster`, `provider`, `capacity` or `label:KEY`'),
});

export const costRoutes = (sources: UsageReadSources & TrendSources, savings: Savings): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/costs',
    summary: 'Estimate a month of the running nodes that you may see, by provider',
    access: 'signed-in',
    responses: { 200: EstateCost.describe('Ask again while an item has resources `pending`') },
    handle: async ({ caller }) => holdsNoSecret(await estateCost(sources, caller)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/costs/breakdown',
    summary: 'Split that month by cluster, label, provider or capacity type',
    access: 'signed-in',
    query: grouped,
    responses: { 200: CostBreakdown.describe('Ask again while the total has resources `pending`') },
    handle: async ({ caller, query }) => holdsNoSecret(await costBreakdown(sources, caller, query)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/costs.csv',
    summary: 'Export the breakdown for a spreadsheet',
    access: 'signed-in',
    query: grouped,
    responses: { 200: 'CSV, one row for each group' },
    handle: async ({ caller, query }) =>
      csvDownload('fleetform-costs.csv', breakdownCsv(await costBreakdown(sources, caller, query), query.by)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/costs/trend',
    summary: 'List the daily samples of the costs that you may see',
    access: 'signed-in',
    query: filters.extend({ days: z.coerce.number().int().min(1).max(KEPT_DAYS).default(30) }),
    responses: { 200: CostTrend },
    handle: async ({ caller, query }) => holdsNoSecret(await costTrend(sources, caller, query)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/savings',
    summary: 'Rank the edits that would lower the cost of the running nodes. Nothing is written',
    access: 'signed-in',
    query: filters.extend({
      limit: z.coerce.number().int().min(1).max(MOST_SAVINGS).default(50).describe('In each currency'),
    }),
    responses: { 200: EstateSavings.describe('Ask again while resources are `pending`') },
    handle: ({ caller, query: { limit, ...filter } }) => savings.list(caller, filter, limit),
  }),
];
