import { z } from 'zod';
import {
  ApplyBody,
  ApproveBody,
  ChangePage,
  ChangeState,
  ChangeView,
  NewChange,
  ReasonBody,
  RevertBody,
  StoredChange,
} from '#core/api/changes.ts';
import type { Config } from '#server/base/config/schema.ts';
import { scope } from '#server/base/config/fields.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { Changes, ProposeOptions } from '#server/work/changes/changes.ts';
import { prefixOf } from '../origins.ts';
import { withProgress } from '../progress.ts';
import { route, type Call, type Route } from '../route.ts';

const CHANGES_PATH = '/api/v1/changes';
const CHANGE_PATH = `${CHANGES_PATH}/:change` as const;

const proposalQuery = z.strictObject({
  dryRun: z.literal('true').optional().describe('Answers with the change as it would be, and stores nothing'),
});

export function changeRoutes(changes: Changes, config: Config): Route[] {
  async function proposed(
    call: Call<unknown, { dryRun?: 'true' }>,
    propose: (options: ProposeOptions) => Promise<Redacted<StoredChange>>,
  ): Promise<Response | Redacted<StoredChange>> {
    const dryRun = call.query.dryRun !== undefined;
    const idempotencyKey = call.http.req.header('Idempotency-Key');
    const change = await withProgress(call, (progress) => propose({ ...progress, dryRun, idempotencyKey }));
    if (dryRun || change instanceof Response) return change;
    const Location = `${prefixOf(config)}${CHANGES_PATH}/${change.id}`;
    return Response.json(change, { status: 201, headers: { Location } });
  }

  return [
    route({
      method: 'POST',
      path: CHANGES_PATH,
      summary: 'Propose a change: a list of writes, or edits to make in many resources',
      access: 'proposes',
      query: proposalQuery,
      body: NewChange,
      responses: { 200: StoredChange, 201: StoredChange },
      handle: (call) => proposed(call, (options) => changes.propose(call.caller, call.body, options)),
    }),
    route({
      method: 'GET',
      path: CHANGES_PATH,
      summary: 'List changes, newest first',
      access: 'signed-in',
      query: z.object({
        state: ChangeState.optional(),
        view: ChangeView.optional(),
        within: scope.optional().describe('A scope that one of its items lies in'),
        summary: z.stringbool().optional().describe('Leaves the items out'),
        limit: z.coerce.number().int().min(1).max(200).default(50),
        cursor: z.string().optional(),
      }),
      responses: { 200: ChangePage },
      handle: ({ caller, query }) => changes.list(caller, query),
    }),
    route({
      method: 'GET',
      path: CHANGE_PATH,
      summary: 'Read a change, planned afresh unless it is being applied or has ended',
      access: 'signed-in',
      query: z.object({
        plans: z
          .stringbool()
          .default(true)
          .describe('With `false`, no provider is asked and no plan is given'),
      }),
      responses: { 200: StoredChange },
      handle(call) {
        const { caller, params, query } = call;
        if (!query.plans) return changes.readWithoutPlans(caller, params.change);
        return withProgress(call, (progress) => changes.read(caller, params.change, progress));
      },
    }),
    route({
      method: 'POST',
      path: `${CHANGE_PATH}/approve`,
      summary: "Approve someone else's change, as it was shown",
      access: 'proposes',
      body: ApproveBody,
      responses: { 200: StoredChange },
      handle: ({ caller, params, body }) => changes.approve(caller, params.change, body),
    }),
    route({
      method: 'POST',
      path: `${CHANGE_PATH}/reject`,
      summary: 'Reject a change, or withdraw your own',
      access: 'proposes',
      body: ReasonBody,
      responses: { 200: StoredChange },
      handle: ({ caller, params, body }) => changes.reject(caller, params.change, body),
    }),
    route({
      method: 'POST',
      path: `${CHANGE_PATH}/apply`,
      summary: 'Start or resume a change. It answers at once, and carries on',
      access: 'proposes',
      body: ApplyBody,
      responses: { 200: StoredChange },
      handle: ({ caller, params, body }) => changes.apply(caller, params.change, body),
    }),
    route({
      method: 'POST',
      path: `${CHANGE_PATH}/stop`,
      summary: 'Stop a change after the item that is being written',
      access: 'proposes',
      body: ReasonBody,
      responses: { 200: StoredChange },
      handle: ({ caller, params, body }) => changes.stop(caller, params.change, body),
    }),
    route({
      method: 'POST',
      path: `${CHANGE_PATH}/revert`,
      summary: 'Propose a change that undoes the applied items of this one',
      access: 'proposes',
      query: proposalQuery,
      body: RevertBody,
      responses: { 200: StoredChange, 201: StoredChange },
      handle: (call) =>
        proposed(call, (options) => changes.revert(call.caller, call.params.change, call.body, options)),
    }),
  ];
}
