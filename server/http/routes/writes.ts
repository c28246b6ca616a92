import { z } from 'zod';
import { SavedResource } from '#core/api/resources.ts';
import { ActionBody, ActionResult, CreateBody, Plan, UpdateBody, WriteExtras } from '#core/api/writes.ts';
import { addressPath } from '#core/address.ts';
import { prefixOf } from '../origins.ts';
import { PLACE_PATH, RESOURCE_PATH, route, type Call, type Route } from '../route.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { ChangeRequest, Results } from '#server/work/writes/request.ts';
import type { Writer } from '#server/work/writes/writer.ts';

// Strict: a `dryRun` that is misspelt must never become a real write.
const query = z.strictObject({
  dryRun: z.literal('true').optional().describe('Answers with the plan, and writes nothing'),
});

const dryRunPlan = Plan.describe('For a dry run, the plan');

/** Answers a dry run with the plan, and any other request with what `reply` makes of its result. */
async function planOrApply<Request extends ChangeRequest, Answer>(
  writer: Writer,
  { caller, query, log }: Call<unknown, { dryRun?: 'true' }>,
  request: Request,
  reply: (result: Results[Request['type']]) => Answer,
): Promise<Redacted<Plan> | Answer> {
  return query.dryRun ? writer.plan(caller, request, log) : reply(await writer.apply(caller, request, log));
}

const keyOf = ({ http }: Call<unknown>): string | undefined => http.req.header('Idempotency-Key');

export const writeRoutes = (writer: Writer, config: Config): Route[] => [
  route({
    method: 'POST',
    path: PLACE_PATH,
    summary: 'Create a resource',
    access: 'propose',
    query,
    body: CreateBody,
    responses: { 200: dryRunPlan, 201: SavedResource },
    handle: (call) =>
      planOrApply(
        writer,
        call,
        { ...call.body, type: 'create', target: call.params, idempotencyKey: keyOf(call) },
        (resource) => {
          const Location = `${prefixOf(config)}/api/v1/resources/${addressPath(resource)}`;
          return Response.json(resource, { status: 201, headers: { Location } });
        },
      ),
  }),
  route({
    method: 'PUT',
    path: RESOURCE_PATH,
    summary: 'Save the changes from `base` to `draft`, merged with any made since',
    access: 'propose',
    query,
    body: UpdateBody,
    responses: { 200: z.union([SavedResource, dryRunPlan]) },
    handle: (call) =>
      planOrApply(writer, call, { ...call.body, type: 'update', target: call.params }, (saved) => saved),
  }),
  route({
    method: 'DELETE',
    path: RESOURCE_PATH,
    summary: 'Delete a resource',
    access: 'propose',
    query,
    body: WriteExtras,
    responses: { 200: dryRunPlan, 202: 'The provider is still deleting it', 204: 'It is gone' },
    handle: (call) =>
      planOrApply(
        writer,
        call,
        { ...call.body, type: 'delete', target: call.params },
        ({ pending }) => new Response(null, { status: pending ? 202 : 204 }),
      ),
  }),
  route({
    method: 'POST',
    path: `${RESOURCE_PATH}/actions/:name`,
    summary: 'Run an action, such as a roll',
    access: 'propose',
    query,
    body: ActionBody,
    responses: { 200: z.union([ActionResult, dryRunPlan]) },
    handle(call) {
      const { name, ...target } = call.params;
      return planOrApply(
        writer,
        call,
        {
          ...call.body,
          type: 'action',
          target,
          name,
          idempotencyKey: keyOf(call),
        },
        (result) => result,
      );
    },
  }),
];
