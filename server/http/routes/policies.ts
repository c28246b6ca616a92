import { z } from 'zod';
import { jsonObject } from '#core/api/common.ts';
import { PolicyCheck } from '#core/api/policies.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { PolicySources } from '#server/work/policies/match.ts';
import { previewPolicies } from '#server/work/writes/policy-preview.ts';
import { route, type Route } from '../route.ts';

const PATH = '/api/v1/policies/:connection/:kind/:parent';

export const policyRoutes = (sources: PolicySources): Route[] => [
  route({
    method: 'POST',
    path: PATH,
    summary: 'The policies that a new resource would break. No provider is asked, and nothing is written',
    access: 'propose',
    body: z.strictObject({ draft: jsonObject }),
    responses: { 200: PolicyCheck },
    handle: async ({ caller, params, body }) =>
      holdsNoSecret({ policies: await previewPolicies(sources, caller, params, body) }),
  }),
  route({
    method: 'POST',
    path: `${PATH}/:id`,
    summary: 'The policies that an edit would break. No provider is asked, and nothing is written',
    access: 'propose',
    body: z.strictObject({ base: jsonObject, draft: jsonObject }),
    responses: { 200: PolicyCheck },
    handle: async ({ caller, params, body }) =>
      holdsNoSecret({ policies: await previewPolicies(sources, caller, params, body) }),
  }),
];
