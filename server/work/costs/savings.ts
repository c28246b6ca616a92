import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { EstateSaving, EstateSavings } from '#core/api/costs.ts';
import type { Saving } from '#core/api/machines.ts';
import { groupBy } from '#core/machines/collections.ts';
import { itemisedCostOf, sumMoney } from '#core/machines/cost.ts';
import { savingsFor } from '#core/machines/savings.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import type { Stored } from '#providers/provider.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { mapInSlices } from '#server/base/in-slices.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';
import { gapsIn } from '#server/state/usage/totals.ts';
import type { ResourceUsage } from '#server/state/usage/usages.ts';
import { indexedFor } from '../reads/present.ts';
import { selectUsage, type CostFilter } from './filter.ts';
import { priceSavings, withEdits, type CostSources } from './forecast.ts';

const MAX_WAIT_MS = 2000;
/** What a definition inherits from its cluster can change while it and its nodes do not. */
const FRESH_MS = 10 * 60_000;
const RETRY_MS = 60_000;
const SEARCHES_AT_ONCE = 4;

type PricedSaving = Saving & Required<Pick<Saving, 'saved' | 'cost'>>;

const isPriced = (saving: Saving): saving is PricedSaving => saving.saved !== undefined;

interface Search {
  /** The nodes and prices that it went by. */
  basis: string;
  staleAt: number;
  ended: Promise<void>;
  result?: PricedSaving[] | 'failed';
}

/** The savings of a whole estate. A resource's are kept until it, its nodes or their prices change. */
export class Savings {
  readonly #sources: CostSources;
  readonly #searches = new WeakMap<Stored, Search>();
  readonly #queue = pLimit(SEARCHES_AT_ONCE);

  constructor(sources: CostSources) {
    this.#sources = sources;
  }

  async list(caller: Caller, filter: CostFilter, limit: number): Promise<Redacted<EstateSavings>> {
    const { usages, incomplete } = await selectUsage(this.#sources, caller, filter);
    const pools = usages.filter(
      ({ indexed, kind, nodes }) =>
        kind?.machines && nodes.length > 0 && indexed.stored.status.state !== 'deleting',
    );
    // With all of each pool's nodes, as its review has them.
    const whole = await this.#sources.usages.of(pools.map(({ indexed }) => indexed));
    const searched = await mapInSlices(whole, (pool) => ({ pool, search: this.#search(pool) }));
    const ended = Promise.all(searched.map(({ search }) => search.ended));
    await waitAtMost(MAX_WAIT_MS, ended);

    const found = searched.flatMap(({ pool, search: { result } }) =>
      Array.isArray(result) ? result.map((saving) => ({ pool, saving })) : [],
    );
    const byCurrency = groupBy(found, ({ saving }) => saving.saved[0]?.currency ?? '');
    const amountOf = ({ saving }: { saving: PricedSaving }): number => saving.saved[0]?.amount ?? 0;
    const ranked = [...byCurrency]
      .toSorted(([a], [b]) => a.localeCompare(b))
      .flatMap(([, own]) => own.toSorted((a, b) => amountOf(b) - amountOf(a)).slice(0, limit));
    const count = (result: Search['result']): number =>
      searched.filter(({ search }) => search.result === result).length;
    const { pending, unread } = gapsIn(usages);
    return holdsNoSecret({
      items: ranked.map(({ pool, saving }) => this.#present(caller, pool, saving)),
      total: found.length,
      saved: sumMoney(
        [...groupBy(found, ({ pool }) => pool).values()].flatMap(([best]) => best.saving.saved),
      ),
      pending: pending + count(undefined),
      unread: unread + count('failed'),
      incomplete,
    });
  }

  close(): void {
    this.#queue.clearQueue();
  }

  #search(pool: ResourceUsage): Search {
    const basis = JSON.stringify(itemisedCostOf(pool.nodes).lines);
    const known = this.#searches.get(pool.indexed.stored);
    if (known?.basis === basis && performance.now() < known.staleAt) return known;
    const search: Search = {
      basis,
      staleAt: Infinity,
      ended: this.#queue(async () => {
        search.result = await this.#find(pool).catch(() => 'failed' as const);
        search.staleAt = performance.now() + (search.result === 'failed' ? RETRY_MS : FRESH_MS);
      }),
    };
    this.#searches.set(pool.indexed.stored, search);
    return search;
  }

  async #find(pool: ResourceUsage): Promise<Search['result']> {
    // Each search takes some milliseconds, and there may be hundreds.
    await nextTurn();
    const { parent, document } = pool.indexed.stored;
    const query = await pool.kind?.machines?.(parent, document);
    if (!query || !pool.nodes.some(({ monthly }) => monthly)) return [];
    const { machines, constraints, matches } = await this.#sources.catalog.evaluate(query);
    const savings = await priceSavings(
      this.#sources,
      pool,
      document,
      savingsFor(machines, constraints, matches),
    );
    return savings.every(isPriced) ? savings : 'failed';
  }

  #present(caller: Caller, { indexed }: ResourceUsage, saving: PricedSaving): EstateSaving {
    const { key, shared } = indexed;
    const { name, cluster, labels, owner, document, denied } = indexedFor(this.#sources, caller, indexed);
    return {
      ...saving,
      resource: key,
      name,
      kindTitle: shared.summary.title,
      cluster,
      labels,
      owner,
      denied: denied.update,
      base: document,
      draft: withEdits(shared.schema, document, saving.edits),
    };
  }
}
