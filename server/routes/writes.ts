import { z } from 'zod';
import { jsonObject, PLACE_PATH, RESOURCE_PATH, route, type Route } from '../http/route.ts';
import { act } from '../writes/action.ts';
import { create } from '../writes/create.ts';
import { remove } from '../writes/delete.ts';
import { update } from '../writes/update.ts';

const LONGEST_NOTE = 2000;

// Both are strict: a `dryRun` that is misspelt or in the wrong place must never become a real write.
const query = z.strictObject({
  dryRun: z.literal('true').optional().describe('Answers with the plan, and writes nothing'),
});
const extras = z.strictObject({
  note: z.string().max(LONGEST_NOTE).optional().describe('Kept in history'),
  options: jsonObject.optional(),
  digest: z
    .string()
    .optional()
    .describe("The reviewed plan's digest: if the plan is now another, the answer is 409"),
});

const PLAN = 'For a dry run, the plan';

export const writeRoutes: Route[] = [
  route({
    method: 'POST',
    path: PLACE_PATH,
    summary: 'Create a resource',
    access: 'write',
    query,
    body: extras.extend({ draft: jsonObject }),
    responses: { 200: PLAN, 201: 'The resource, with `write.notApplied`' },
    handle: create,
  }),
  route({
    method: 'PUT',
    path: RESOURCE_PATH,
    summary: 'Save the changes from `base` to `draft`, merged with any made since',
    access: 'write',
    query,
    body: extras.extend({ base: jsonObject, draft: jsonObject }),
    responses: { 200: `The resource, with \`write.notApplied\`. ${PLAN}` },
    handle: update,
  }),
  route({
    method: 'DELETE',
    path: RESOURCE_PATH,
    summary: 'Delete a resource',
    access: 'write',
    query,
    body: extras,
    responses: { 200: PLAN, 202: 'The provider is still deleting it', 204: 'It is gone' },
    handle: remove,
  }),
  route({
    method: 'POST',
    path: `${RESOURCE_PATH}/actions/:name`,
    summary: 'Run an action, such as a roll',
    access: 'write',
    query,
    body: extras.extend({ parameters: jsonObject.optional() }),
    responses: { 200: `{message}. ${PLAN}` },
    handle: act,
  }),
];
