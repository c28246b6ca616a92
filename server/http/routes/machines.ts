import { z } from 'zod';
import type { Address, Place } from '#core/address.ts';
import { jsonObject } from '#core/api/common.ts';
import { MachineChange, MachinePage, NodeCost } from '#core/api/machines.ts';
import type { JsonObject } from '#core/json.ts';
import { itemisedCostOf, priceNodes } from '#core/machines/cost.ts';
import { watchReads } from '#core/machines/reads.ts';
import { compare, report } from '#core/machines/report.ts';
import { canRead, type Caller } from '#server/base/access/caller.ts';
import { readLocatedNodes } from '#server/state/usage/read-nodes.ts';
import { badRequest } from '#server/base/gateway-error.ts';
import { decodeCursor, encodeCursor } from '#server/base/cursor.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { askAbout } from '#server/work/reads/ask.ts';
import { forecastCost, priceSavingsAt, type CostSources } from '#server/work/costs/forecast.ts';
import { MAX_PAGE_SIZE } from '#server/work/reads/list.ts';
import { matchMachines, withinScope } from '#server/work/reads/machines.ts';

const MACHINES_PATH = '/api/v1/machines/:connection/:kind/:parent';
const ORDER = 'machines';

const region = z
  .string()
  .regex(/^[a-z][a-z\d-]{1,40}$/, 'Expected the id of a region, such as eu-west-1')
  .optional()
  .describe('Used where neither the draft nor its cluster names one');

const id = z
  .string()
  .optional()
  .describe('The stored resource that is being edited, whose running nodes are then priced');

/** Browsing a place does not give the right to know the nodes of everything in it. */
function storedAt(caller: Caller, place: Place, stored: string | undefined): Address | undefined {
  const address = stored === undefined ? undefined : { ...place, id: stored };
  return address && canRead(caller, address) ? address : undefined;
}

const paging = z.object({
  limit: z.coerce.number().int().min(1).default(100).describe(`A page holds at most ${MAX_PAGE_SIZE}`),
  cursor: z.string().optional(),
});

function offsetOf(cursor: string | undefined): number {
  const [offset = '0'] = cursor === undefined ? [] : decodeCursor(cursor, ORDER);
  if (!/^\d+$/.test(offset)) throw badRequest('This cursor is damaged. Start again without one.');
  return Number(offset);
}

export const machineRoutes = (sources: CostSources): Route[] => [
  route({
    method: 'POST',
    path: MACHINES_PATH,
    summary: 'List the machines that a draft allows, cheapest first. Nothing is written',
    access: 'browse',
    query: paging,
    body: z.object({ draft: jsonObject, region, id }),
    responses: { 200: MachinePage },
    async handle({ caller, params, query, body }) {
      const slice = { offset: offsetOf(query.cursor), limit: Math.min(query.limit, MAX_PAGE_SIZE) };
      const draft = await withinScope(sources.connections, caller, params, body.draft);
      const { document, reads } = watchReads(draft);
      const page = report(await matchMachines(sources, params, document, body.region), slice);
      const next = slice.offset + slice.limit;
      const stored = storedAt(caller, params, body.id);
      return holdsNoSecret<MachinePage>({
        ...page,
        savings: stored ? await priceSavingsAt(sources, stored, draft, page.savings) : page.savings,
        reads: reads(),
        nextCursor: next < page.total ? encodeCursor(ORDER, [String(next)]) : null,
      });
    },
  }),
  route({
    method: 'POST',
    path: `${MACHINES_PATH}/comparison`,
    summary: 'Compare the machines that two documents allow. Nothing is written',
    access: 'browse',
    body: z.object({ before: jsonObject.optional(), after: jsonObject, region, id }),
    responses: { 200: MachineChange },
    async handle({ caller, params, body }) {
      const scoped = (draft: JsonObject): Promise<JsonObject> =>
        withinScope(sources.connections, caller, params, draft);
      const [base, draft] = await Promise.all([body.before && scoped(body.before), scoped(body.after)]);
      const stored = storedAt(caller, params, body.id);
      const [before, after, cost] = await Promise.all([
        base && matchMachines(sources, params, base, body.region),
        matchMachines(sources, params, draft, body.region),
        base && stored && forecastCost(sources, stored, base, draft),
      ]);
      return holdsNoSecret({ ...compare(before, after), cost });
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/cost`,
    summary: "Estimate a month of a resource's running nodes",
    access: 'read',
    responses: { 200: NodeCost },
    async handle(call) {
      const {
        items,
        region: home,
        unavailable,
      } = await askAbout(sources, call, call.params, 'cost', readLocatedNodes);
      return holdsNoSecret<NodeCost>({
        ...itemisedCostOf(priceNodes(items, await sources.catalog.offerFinder(), home)),
        unavailable,
      });
    },
  }),
];
