import { z } from 'zod';
import { CLOUDS } from '../machines/catalog.ts';
import { issue, json, nextCursor, pointer } from './common.ts';

const capacity = z.enum(['on-demand', 'spot']);

export const priceSource = z
  .object({
    name: z.string(),
    date: z.string().describe('`2026-08-06`, or `2026-08` where the day is not known'),
    currency: z.string(),
    estimate: z.boolean().describe('Worked out from a rate for the whole family, not read from a price list'),
  })
  .meta({ id: 'PriceSource' });

const edit = z
  .object({ path: pointer, value: json.optional() })
  .meta({ id: 'Edit', description: 'One change to a draft. Without a `value`, the field is unset' });

const limit = z
  .object({ path: pointer, amount: z.number(), unit: z.enum(['vCPU', 'nodes']) })
  .describe('The most that the definition may run at once');

const unappliedFilter = z
  .object({ path: pointer, title: z.string() })
  .describe('A filter that the catalogue has no facts for');

export const Money = z
  .object({
    amount: z.number(),
    currency: z.string(),
  })
  .meta({ id: 'Money' });
export type Money = z.infer<typeof Money>;

export const Price = priceSource
  .extend({
    hourly: z.number(),
    region: z.string(),
  })
  .meta({ id: 'Price', description: 'An hour of one type, in the matching region where it is cheapest' });
export type Price = z.infer<typeof Price>;

export const PriceState = z
  .union([Price, z.enum(['unknown', 'not-offered', 'not-allowed'])])
  .meta({ id: 'PriceState', description: '`not-allowed`: the definition rules this capacity type out' });
export type PriceState = z.infer<typeof PriceState>;

export const MachineItem = z
  .object({
    type: z.string(),
    cloud: z.enum(CLOUDS),
    family: z
      .string()
      .optional()
      .describe('Like the five after it, absent for a type that only the provider knows'),
    vcpus: z.number().optional(),
    memoryGiB: z.number().optional(),
    architecture: z.enum(['amd64', 'arm64']).optional(),
    gpus: z.number().optional(),
    accelerator: z.string().optional(),
    regions: z.array(z.string()).describe('The matching regions where it is known to be offered'),
    unconfirmedRegions: z
      .array(z.string())
      .describe('The matching regions where the catalogue does not say whether it is'),
    onDemand: PriceState,
    spot: PriceState,
  })
  .meta({ id: 'MachineItem' });
export type MachineItem = z.infer<typeof MachineItem>;

export const Fix = z
  .object({
    label: z.string(),
    count: z.int(),
    edits: z.array(edit),
  })
  .meta({
    id: 'Fix',
    description: 'Edits that make a definition match again, and how many types it then matches',
  });
export type Fix = z.infer<typeof Fix>;

export const Reason = z
  .object({
    paths: z.array(pointer),
    message: z.string(),
  })
  .meta({ id: 'Reason', description: 'A smallest set of fields that no machine satisfies together' });
export type Reason = z.infer<typeof Reason>;

export const TypePrice = Price.extend({
  type: z.string(),
  capacity,
}).meta({ id: 'TypePrice' });
export type TypePrice = z.infer<typeof TypePrice>;

const holding = z.object({ type: z.string(), capacity, region: z.string(), nodes: z.int(), monthly: Money });

export const Move = z
  .object({ from: holding, to: holding })
  .meta({ id: 'Move', description: 'Running nodes, and what would replace them' });
export type Move = z.infer<typeof Move>;

export const CostForecast = z
  .object({
    before: z.array(Money).describe('One sum for each currency'),
    after: z.array(Money).describe('Once the nodes have been replaced'),
    nodes: z.int(),
    unpricedNodes: z.int().describe('Nodes that both sums leave out, because their price is unknown'),
    unplacedNodes: z.int().describe('Nodes that nothing with a price could replace. They count as they are'),
    resizes: z
      .boolean()
      .optional()
      .describe('The change also sets how many nodes run, which `after` leaves out'),
    estimate: z.boolean().describe('Some of the prices are estimates'),
    moves: z.array(Move).describe('Dearest first'),
    unavailable: z.string().optional().describe('Why there is no forecast. The figures then say nothing'),
  })
  .meta({
    id: 'CostForecast',
    description: "A month of a resource's running nodes, before and after a change",
  });
export type CostForecast = z.infer<typeof CostForecast>;

export const Saving = z
  .object({
    id: z.enum(['arm', 'spot', 'newer']).describe('A definition has at most one of each'),
    label: z.string(),
    percent: z
      .number()
      .describe(
        'With `saved`, its share of the cost. Otherwise the median over the sizes that match now, each against the cheapest equivalent that the edits let in',
      ),
    saved: z
      .array(Money)
      .optional()
      .describe('In a month, the greatest sum first. Absent without priced nodes'),
    cost: CostForecast.optional().describe('What the review will show'),
    example: z.object({ from: TypePrice, to: TypePrice }),
    catch: z.string(),
    edits: z.array(edit),
  })
  .meta({ id: 'Saving' });
export type Saving = z.infer<typeof Saving>;

export const PriceSummary = z
  .object({
    currency: z.string(),
    lowest: TypePrice,
    perVcpu: TypePrice.describe('`hourly` is for one vCPU, or one GiB'),
    perGiB: TypePrice,
    monthly: z
      .object({ low: z.number(), high: z.number() })
      .optional()
      .describe("A month at the definition's limit, all on the cheapest offer and all on the dearest"),
  })
  .meta({
    id: 'PriceSummary',
    description: 'Each figure is in one currency, since currencies are never converted',
  });
export type PriceSummary = z.infer<typeof PriceSummary>;

export const OptionNote = z
  .object({
    count: z.int(),
    reason: z.string().optional().describe('Why the count is zero'),
  })
  .meta({ id: 'OptionNote' });
export type OptionNote = z.infer<typeof OptionNote>;

export const MachineSummary = z
  .object({
    total: z.int(),
    unconfirmed: z.int().describe('Of the total, those not known to be offered in any matching region'),
    prices: z.array(PriceSummary),
    sources: z.array(priceSource),
    limit: limit.optional(),
  })
  .meta({ id: 'MachineSummary' });
export type MachineSummary = z.infer<typeof MachineSummary>;

export const MachineReport = MachineSummary.extend({
  items: z.array(MachineItem).describe('Cheapest first within each currency; unpriced types come last'),
  reasons: z.array(Reason),
  fixes: z.array(Fix),
  savings: z.array(Saving),
  warnings: z.array(issue),
  options: z
    .record(z.string(), z.record(z.string(), OptionNote))
    .describe('By field and value. A value that is missing is one that the catalogue does not know'),
  notApplied: z.array(unappliedFilter),
  answeredBy: z.string().optional().describe('The provider whose own matching gave the types'),
  answerFailure: z.string().optional().describe("Why the provider's own matching was not used"),
  location: z
    .object({ region: z.string().optional(), source: z.string().optional(), choices: z.array(z.string()) })
    .optional()
    .describe(
      'For a definition that lives in one region. Without a `source`, the caller may pick among `choices`',
    ),
}).meta({ id: 'MachineReport' });
export type MachineReport = z.infer<typeof MachineReport>;

export const MachinePage = MachineReport.extend({
  nextCursor,
  reads: z.array(z.string()).describe('The places in the draft that this answer depends on'),
}).meta({ id: 'MachinePage' });
export type MachinePage = z.infer<typeof MachinePage>;

export const MachineChange = z
  .object({
    before: MachineSummary.optional(),
    after: MachineSummary.extend(
      MachineReport.pick({ reasons: true, notApplied: true, answeredBy: true, location: true }).shape,
    ),
    gained: z.array(z.string()),
    lost: z.array(z.string()),
    caveat: z.string().optional().describe('Why `gained` and `lost` may be wrong'),
    cost: CostForecast.optional().describe('For a stored resource, named by `id`'),
  })
  .meta({ id: 'MachineChange' });
export type MachineChange = z.infer<typeof MachineChange>;

export const Cost = z
  .object({
    nodes: z.int(),
    unpriced: z.int().describe('Nodes that are left out of `monthly`, because their price is unknown'),
    monthly: z.array(Money).describe('One sum for each currency'),
    sources: z.array(priceSource),
  })
  .meta({ id: 'Cost', description: 'Running nodes at list prices' });
export type Cost = z.infer<typeof Cost>;

export const NodeCost = Cost.extend({
  lines: z
    .array(
      z.object({
        type: z.string(),
        capacity,
        region: z.string().optional(),
        nodes: z.int(),
        monthly: Money.optional(),
      }),
    )
    .describe("Dearest first. `monthly` is for all of a line's nodes"),
  unavailable: z.string().optional().describe('Why the nodes cannot be read'),
}).meta({ id: 'NodeCost' });
export type NodeCost = z.infer<typeof NodeCost>;

export const ProviderCost = Cost.extend({
  provider: z.string(),
  providerTitle: z.string(),
  unread: z.int().describe('Resources whose nodes could not be read, and are left out'),
  pending: z.int().describe('Resources whose nodes are still being read'),
}).meta({ id: 'ProviderCost' });
export type ProviderCost = z.infer<typeof ProviderCost>;

export const EstateCost = z
  .object({
    items: z.array(ProviderCost),
    incomplete: z
      .array(z.string())
      .describe(
        'Connections that could not be read in full, or not yet. Their nodes are left out, or counted as they last were',
      ),
  })
  .meta({ id: 'EstateCost' });
export type EstateCost = z.infer<typeof EstateCost>;
