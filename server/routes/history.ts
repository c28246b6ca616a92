import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { OUTCOMES, type HistoryEntry, type HistoryPage } from '#core/api/history.ts';
import type { Caller } from '../auth/caller.ts';
import { csvOf } from '../history/csv.ts';
import type { History } from '../history/history.ts';
import { catchUp } from '../history/keeper.ts';
import type { Filter } from '../history/search.ts';
import { decodeCursor, encodeCursor } from '../http/cursor.ts';
import { notFound } from '../http/problem.ts';
import { RESOURCE_PATH, route, type Route } from '../http/route.ts';

const MAX_PAGE_SIZE = 500;
/** A timeline does not wait longer than this for a provider. */
const CATCH_UP_PATIENCE_MS = 1000;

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
  outcome: z.enum(OUTCOMES).optional(),
  q: z
    .string()
    .max(500)
    .optional()
    .describe('Words that must all occur in the name, actor, note, detail or changed paths'),
  since: instant('00:00:00.000').optional(),
  until: instant('23:59:59.999').optional(),
};
const filters = { connection: z.string().optional(), kind: z.string().optional(), ...eventFilters };
const paging = {
  limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
  cursor: z.string().optional(),
};

const scopesOf = ({ grants }: Caller): Filter['scopes'] => grants.map(({ scope }) => scope);

async function pageOf(
  history: History,
  query: Filter & { limit: number; cursor?: string },
): Promise<HistoryPage> {
  const limit = Math.min(query.limit, MAX_PAGE_SIZE);
  const [olderThan] = query.cursor === undefined ? [] : decodeCursor(query.cursor, 'history');
  const found = await history.search({ ...query, olderThan }, limit + 1);
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { items: found.slice(0, limit), nextCursor: last ? encodeCursor('history', [last.id]) : null };
}

async function* pagesOf(history: History, filter: Filter): AsyncGenerator<HistoryEntry[]> {
  let cursor: string | undefined;
  do {
    const page = await pageOf(history, { ...filter, limit: MAX_PAGE_SIZE, cursor });
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}

export const historyRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/history',
    summary: 'List what was done across the estate, newest first',
    access: 'signed-in',
    query: z.object({ ...filters, ...paging }),
    responses: { 200: '{items, nextCursor}' },
    handle: ({ services, caller, query }) => pageOf(services.history, { ...query, scopes: scopesOf(caller) }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/history.csv',
    summary: 'Export history for a spreadsheet',
    access: 'signed-in',
    query: z.object(filters),
    responses: { 200: 'CSV, newest first' },
    handle({ services, caller, query }) {
      const lines = csvOf(pagesOf(services.history, { ...query, scopes: scopesOf(caller) }));
      const body = Readable.toWeb(Readable.from(lines, { objectMode: false })) as ReadableStream<Uint8Array>;
      return new Response(body, {
        headers: {
          'Content-Type': 'text/csv; charset=utf-8',
          'Content-Disposition': 'attachment; filename="fleetform-history.csv"',
        },
      });
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/history`,
    summary: "List a resource's history, newest first, also after it was deleted",
    access: 'read',
    query: z.object({ ...eventFilters, ...paging }),
    responses: { 200: '{items, nextCursor}' },
    async handle({ services, caller, params, query, log }) {
      const caughtUp = catchUp(services, params).catch((error: unknown) =>
        log.warn({ err: error }, 'History could not be compared with the provider'),
      );
      await Promise.race([caughtUp, sleep(CATCH_UP_PATIENCE_MS, undefined, { ref: false })]);
      return pageOf(services.history, { ...query, ...params, scopes: scopesOf(caller) });
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/history/:entry/:side`,
    summary: 'Read a resource as it was `before` or `after` an entry',
    access: 'read',
    responses: { 200: '{document, omitted}: it holds no secret or sensitive text' },
    async handle({ services, params }) {
      const { entry, side } = params;
      const found = await services.history.entry(params, entry);
      const version = side === 'before' || side === 'after' ? found?.[side] : undefined;
      if (!version) throw notFound('History holds no such version. It may be older than history is kept.');
      return version;
    },
  }),
];
