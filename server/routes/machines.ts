import { z } from 'zod';
import type { Place } from '#core/address.ts';
import type { MachineChange, MachinePage, NodeCost } from '#core/api/machines.ts';
import type { JsonObject } from '#core/json.ts';
import { costOfNodes } from '#core/machines/cost.ts';
import type { Outcome } from '#core/machines/outcome.ts';
import { watchReads } from '#core/machines/reads.ts';
import { compare, report } from '#core/machines/report.ts';
import { countNodes } from '../catalog/census.ts';
import { estateCost } from '../catalog/estate-cost.ts';
import { decodeCursor, encodeCursor } from '../http/cursor.ts';
import { badRequest, ProblemError } from '../http/problem.ts';
import { jsonObject, RESOURCE_PATH, route, type Route } from '../http/route.ts';
import { askAbout } from '../resources/ask.ts';
import { strikeAll } from '../strike-all.ts';
import type { Services } from '../services.ts';
import { MAX_PAGE_SIZE } from './resources.ts';

const MACHINES_PATH = '/api/v1/machines/:connection/:kind/:parent';
const ORDER = 'machines';

const region = z
  .string()
  .regex(/^[a-z][a-z\d-]{1,40}$/, 'Expected the id of a region, such as eu-west-1')
  .optional()
  .describe('Used where neither the draft nor its cluster names one');

const paging = z.object({
  limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
  cursor: z.string().optional(),
});

function offsetOf(cursor: string | undefined): number {
  const [offset = '0'] = cursor === undefined ? [] : decodeCursor(cursor, ORDER);
  if (!/^\d+$/.test(offset)) throw badRequest('This cursor is damaged. Start again without one.');
  return Number(offset);
}

async function outcomeOf(
  services: Services,
  place: Place,
  draft: JsonObject,
  picked?: string,
): Promise<Outcome> {
  const kind = await services.connections.kind(place);
  const query = await kind.machines?.(place.parent, draft);
  if (!query) {
    const detail = kind.machines
      ? 'The catalogue does not cover the cloud that this definition runs on.'
      : `The kind "${place.kind}" does not choose machines.`;
    throw new ProblemError(404, 'no-machines', detail);
  }
  const answer = query.answer && strikeAll(query.answer, services.connections.credentials());
  return services.catalog.evaluate({ ...query, answer }, picked);
}

export const machineRoutes: Route[] = [
  route({
    method: 'POST',
    path: MACHINES_PATH,
    summary: 'List the machines that a draft allows, cheapest first. Nothing is written',
    access: 'browse',
    query: paging,
    body: z.object({ draft: jsonObject, region }),
    responses: { 200: '{total, items, nextCursor, reasons, fixes, savings, warnings, options, prices, …}' },
    async handle({ services, params, query, body }): Promise<MachinePage> {
      const slice = { offset: offsetOf(query.cursor), limit: Math.min(query.limit, MAX_PAGE_SIZE) };
      const { document, reads } = watchReads(body.draft);
      const page = report(await outcomeOf(services, params, document, body.region), slice);
      const next = slice.offset + slice.limit;
      return {
        ...page,
        reads: reads(),
        nextCursor: next < page.total ? encodeCursor(ORDER, [String(next)]) : null,
      };
    },
  }),
  route({
    method: 'POST',
    path: `${MACHINES_PATH}/comparison`,
    summary: 'Compare the machines that two documents allow. Nothing is written',
    access: 'browse',
    body: z.object({ before: jsonObject.optional(), after: jsonObject, region }),
    responses: { 200: '{before, after, gained, lost}' },
    async handle({ services, params, body }): Promise<MachineChange> {
      const [before, after] = await Promise.all([
        body.before && outcomeOf(services, params, body.before, body.region),
        outcomeOf(services, params, body.after, body.region),
      ]);
      return compare(before, after);
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/cost`,
    summary: "Estimate a month of a resource's running nodes",
    access: 'read',
    responses: { 200: '{nodes, unpriced, monthly, lines, sources}, or `unavailable` with the reason' },
    async handle(call): Promise<NodeCost> {
      const { items, region: home, unavailable } = await askAbout(call, 'cost', countNodes);
      const nodes = unavailable === undefined ? items : [];
      return { ...costOfNodes(nodes, await call.services.catalog.offerFinder(), home), unavailable };
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/costs',
    summary: 'Estimate a month of the running nodes that you may see, by provider',
    access: 'signed-in',
    responses: { 200: '{items}. Ask again while an item has resources `pending`' },
    handle: async ({ services, caller }) => ({ items: await estateCost(services, caller) }),
  }),
];
