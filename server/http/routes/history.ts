import { Readable } from 'node:stream';
import { z } from 'zod';
import { listOf } from '#core/api/common.ts';
import { HistoryEntry, HistoryPage, Outcome, PastVersion } from '#core/api/history.ts';
import { waitAtMost } from '#providers/kit/wait.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import { intersect } from '#server/base/access/scopes.ts';
import { csvOf } from '#server/state/history/csv.ts';
import { isVersioned } from '#server/state/history/entry.ts';
import type { Filter } from '#server/state/history/filter.ts';
import { catchUp } from '#server/state/history/upkeep.ts';
import { stillOverwritten } from '#server/state/history/overwritten.ts';
import { restoredAs } from '#server/state/history/restores.ts';
import { decodeCursor, encodeCursor } from '#server/base/cursor.ts';
import { notFound } from '#server/base/gateway-error.ts';
import { csvDownload, RESOURCE_PATH, route, type Route } from '../route.ts';
import type { HistorySources } from '#server/state/history/sources.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';

const MAX_PAGE_SIZE = 500;
/** A timeline does not wait longer than this for a provider. */
const CATCH_UP_MAX_WAIT_MS = 1000;

/** A date alone stands for that whole day in UTC. */
const instant = (timeOfDay: string): z.ZodType<string, string> =>
  z
    .union([z.iso.datetime({ offset: true }), z.iso.date().transform((day) => `${day}T${timeOfDay}Z`)], {
      error: 'must be a date or a time with its zone, such as 2026-03-01T09:00:00Z',
    })
    .transform((time) => new Date(time).toISOString());

const eventFilters = {
  actor: z.string().optional(),
  action: z.string().optional(),
  outcome: Outcome.optional(),
  q: z
    .string()
    .max(500)
    .optional()
    .describe('Words that must all occur in the name, actor, note, detail or changed paths'),
  since: instant('00:00:00.000').optional(),
  until: instant('23:59:59.999').optional(),
};
const filters = {
  cluster: z.string().optional(),
  connection: z.string().optional(),
  kind: z.string().optional(),
  ...eventFilters,
};
const paging = {
  limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
  cursor: z.string().optional(),
};

const scopesOf = ({ grants }: Caller): Filter['scopes'] => grants.map(({ scope }) => scope);

/** A cluster's history is that of what serves it today. */
function filterFor<Query extends { cluster?: string }>(
  { estate }: HistorySources,
  caller: Caller,
  query: Query,
): Query & Filter {
  if (query.cluster === undefined) return { ...query, scopes: scopesOf(caller) };
  const { scopes = [], except } = estate.clusters.find(query.cluster) ?? {};
  const common = scopes.flatMap((scope) => scopesOf(caller).map((granted) => intersect(scope, granted)));
  return { ...query, scopes: common.filter((scope) => scope !== undefined), except };
}

const withClusters = (
  { estate }: HistorySources,
  entries: Redacted<HistoryEntry>[],
): Redacted<HistoryEntry>[] =>
  entries.map((entry) => ({ ...entry, cluster: estate.clusters.of(entry.resource).cluster }));

async function pageOf(
  sources: HistorySources,
  query: Filter & { limit: number; cursor?: string },
): Promise<Redacted<HistoryPage>> {
  const limit = Math.min(query.limit, MAX_PAGE_SIZE);
  const [olderThan] = query.cursor === undefined ? [] : decodeCursor(query.cursor, 'history');
  const found = await sources.history.search({ ...query, olderThan }, limit + 1);
  const last = found.length > limit ? found[limit - 1] : undefined;
  return holdsNoSecret({
    items: withClusters(sources, found.slice(0, limit)),
    nextCursor: last ? encodeCursor('history', [last.id]) : null,
  });
}

async function* pagesOf(sources: HistorySources, filter: Filter): AsyncGenerator<HistoryEntry[]> {
  let cursor: string | undefined;
  do {
    const page = await pageOf(sources, { ...filter, limit: MAX_PAGE_SIZE, cursor });
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}

export const historyRoutes = (sources: HistorySources): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/history',
    summary: 'List what was done across the estate, newest first',
    access: 'signed-in',
    query: z.object({ ...filters, ...paging }),
    responses: { 200: HistoryPage },
    handle: ({ caller, query }) => pageOf(sources, filterFor(sources, caller, query)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/history/actors',
    summary: 'List everyone who has an entry in the history that you may see',
    access: 'signed-in',
    responses: { 200: listOf(z.string()) },
    handle: async ({ caller }) => ({
      items: holdsNoSecret(await sources.history.actors({ scopes: scopesOf(caller) })),
    }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/history/overwritten',
    summary: 'List your saves of the last week that a late write undid, where you have not saved since',
    access: 'signed-in',
    responses: { 200: listOf(HistoryEntry) },
    handle: async ({ caller }) => ({
      items: withClusters(
        sources,
        await stillOverwritten(sources.history, { actor: caller.subject, scopes: scopesOf(caller) }),
      ),
    }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/history.csv',
    summary: 'Export history for a spreadsheet',
    access: 'signed-in',
    query: z.object(filters),
    responses: { 200: 'CSV, newest first' },
    handle({ caller, query }) {
      const lines = csvOf(pagesOf(sources, filterFor(sources, caller, query)));
      const body = Readable.toWeb(Readable.from(lines, { objectMode: false })) as ReadableStream<Uint8Array>;
      return csvDownload('fleetform-history.csv', body);
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/history`,
    summary: "List a resource's history, newest first, also after it was deleted",
    access: 'read',
    query: z.object({ ...eventFilters, ...paging }),
    responses: { 200: HistoryPage },
    async handle({ caller, params, query, log }) {
      const caughtUp = catchUp(sources, params).catch((error: unknown) =>
        log
          .withError(error, sources.estate.redactorAt(params))
          .warn('History could not be compared with the provider'),
      );
      await waitAtMost(CATCH_UP_MAX_WAIT_MS, caughtUp);
      const page = await pageOf(sources, { ...query, ...params, scopes: scopesOf(caller) });
      const restore = await restoredAs(sources.history, params);
      const isShown = restore?.outcome === 'succeeded' && canRead(caller, restore.resource);
      return isShown ? { ...page, restoredAs: restore.resource } : page;
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/history/:entry/:side`,
    summary: 'Read a resource as it was `before` or `after` an entry',
    access: 'read',
    responses: { 200: PastVersion },
    async handle({ params }) {
      const { entry, side } = params;
      const found = await sources.history.entry(params, entry);
      const version = side === 'before' || side === 'after' ? found?.[side] : undefined;
      if (!found || !version || !isVersioned(found.outcome))
        throw notFound('History holds no such version. It may be older than history is kept.');
      return version;
    },
  }),
];
