import type { Address } from '#core/address.ts';
import type { CostForecast, Saving } from '#core/api/machines.ts';
import { applyEdits } from '#core/form/edits.ts';
import { resizesBetween } from '#core/impact/resizing.ts';
import { equal, type JsonObject } from '#core/json.ts';
import type { PricedNode } from '#core/machines/cost.ts';
import { forecast, steadyForecast } from '#core/machines/forecast.ts';
import { amountIn, difference } from '#core/machines/money.ts';
import type { Outcome } from '#core/machines/outcome.ts';
import type { Edit } from '#core/machines/query.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import { redactStrings } from '#server/base/redaction/values.ts';
import type { Catalog } from '#server/state/catalog/catalog.ts';
import type { IndexedResource } from '#server/state/estate/indexed-resource.ts';
import type { UsageReadSources } from '../read-sources.ts';

export interface CostSources extends UsageReadSources {
  catalog: Catalog;
}

type Forecaster = (draft: JsonObject) => Promise<CostForecast>;

const unknown = (unavailable: string): CostForecast => ({ ...steadyForecast([]), unavailable });

/** Forecasts drafts against `base`, whose machines it matches only once. */
function forecaster(
  sources: CostSources,
  address: Address,
  nodes: PricedNode[],
  base: JsonObject,
): Forecaster {
  const { connections, catalog } = sources;
  async function match(document: JsonObject): Promise<Outcome | undefined> {
    const query = await (await connections.kind(address)).machines?.(address.parent, document);
    // Comparing the catalogue's match on one side with the provider's on the other would show false differences.
    if (query?.answer && 'failure' in query.answer)
      throw new ProviderError('bad-reply', query.answer.failure);
    return query && catalog.evaluate(query);
  }
  let matchedBase: Promise<Outcome | undefined> | undefined;
  return async (draft) => {
    if (nodes.length === 0 || equal(base, draft)) return steadyForecast(nodes);
    try {
      const [before, after] = await Promise.all([(matchedBase ??= match(base)), match(draft)]);
      return before && after ? forecast(nodes, before, after) : steadyForecast(nodes);
    } catch (error) {
      if (error instanceof ProviderError)
        return unknown(redactStrings(error.message, connections.credentials()));
      throw error;
    }
  };
}

/** A resource's running nodes, or why they are not known. */
async function nodesAt(
  { estate, usages }: CostSources,
  address: Address,
): Promise<{ indexed: IndexedResource; nodes: PricedNode[] } | { unavailable: string }> {
  await estate.look([address.connection]);
  const indexed = estate.indexed(address);
  const [read] = indexed ? await usages.of([indexed]) : [];
  if (!read?.usage) return { unavailable: 'Its nodes are still being read.' };
  return read.usage.unavailable === undefined ? read : { unavailable: read.usage.unavailable };
}

/**
 * A month of a resource's running nodes, before and after a change. Without a `draft` it is deleted. It checks no
 * access. For many resources, call `usages.of` on them all first.
 */
export async function forecastCost(
  sources: CostSources,
  address: Address,
  base: JsonObject,
  draft: JsonObject | undefined,
): Promise<CostForecast> {
  const read = await nodesAt(sources, address);
  const kind = await sources.connections.kind(address);
  const resized = draft && resizesBetween((await kind.describe()).schema, base, draft) && { resizes: true };
  if ('unavailable' in read) return { ...unknown(read.unavailable), ...resized };
  if (draft) return { ...(await forecaster(sources, address, read.nodes, base)(draft)), ...resized };
  // The nodes of a class or a configuration belong to its pools, and stay with them.
  return { ...steadyForecast(read.nodes), ...(kind.machines && { after: [] }) };
}

export const withEdits = (schema: Schema, document: JsonObject, edits: Edit[]): JsonObject =>
  edits.reduce((draft, { path, value }) => applyEdits(schema, draft, new Map([[path, value]])), document);

/** Puts money on a draft's savings, the greatest first. One that would move none of the nodes is dropped. */
export async function priceSavings(
  sources: CostSources,
  { indexed, nodes }: { indexed: IndexedResource; nodes: PricedNode[] },
  draft: JsonObject,
  savings: Saving[],
): Promise<Saving[]> {
  const forecastOf = forecaster(sources, indexed.address, nodes, indexed.stored.document);
  const now = await forecastOf(draft);
  if (now.after.length === 0) return savings;
  const priced = savings.map(async (saving): Promise<Saving[]> => {
    const cost = await forecastOf(withEdits(indexed.shared.schema, draft, saving.edits));
    if (cost.unavailable !== undefined) return [saving];
    const saved = difference(cost.after, now.after).toSorted((a, b) => b.amount - a.amount);
    const [most] = saved;
    if (!most || saved.some(({ amount }) => amount < 0)) return [];
    const percent = Math.round((100 * most.amount) / amountIn(now.after, most.currency));
    return [{ ...saving, saved, cost, percent }];
  });
  const amountOf = ({ saved }: Saving): number => saved?.[0]?.amount ?? 0;
  return (await Promise.all(priced)).flat().toSorted((a, b) => amountOf(b) - amountOf(a));
}

/** The same for a stored resource by its address. Where its nodes are not known, the savings stay without money. */
export async function priceSavingsAt(
  sources: CostSources,
  address: Address,
  draft: JsonObject,
  savings: Saving[],
): Promise<Saving[]> {
  if (savings.length === 0) return savings;
  const read = await nodesAt(sources, address);
  return 'unavailable' in read ? savings : priceSavings(sources, read, draft, savings);
}
