import { z } from 'zod';
import { jsonObject } from '#core/api/common.ts';
import { PendingPods, PodAdmission, Rollout } from '#core/api/workloads.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { askAbout } from '#server/work/reads/ask.ts';
import { withinScope } from '#server/work/reads/machines.ts';
import type { ReadSources } from '#server/work/read-sources.ts';
import type { PoolSources } from '#server/work/workloads/other-pools.ts';
import { admissionOf, listPending } from '#server/work/workloads/pending.ts';
import { readRollout } from '#server/work/workloads/rollout.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';

const MAX_PENDING = 1000;

export const workloadRoutes = (sources: ReadSources & PoolSources): Route[] => [
  route({
    method: 'GET',
    path: '/api/v1/pending',
    summary: 'List the pods that wait for a node, and why each pool starts none',
    access: 'signed-in',
    query: z.object({
      connection: z.string().optional(),
      cluster: z.string().optional(),
      group: z
        .literal('workload')
        .optional()
        .describe("One item for all of a workload's pods that ask the same"),
      limit: z.coerce.number().int().min(1).max(MAX_PENDING).default(MAX_PENDING),
    }),
    responses: { 200: PendingPods },
    handle: ({ caller, query }) => listPending(sources, caller, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/admission/:connection/:kind/:parent/:id',
    summary: 'Work out the smallest edit of a draft that would admit a pod that waits. Nothing is written',
    access: 'read',
    body: z.object({ pod: z.string().describe('`namespace/name`'), draft: jsonObject }),
    responses: { 200: PodAdmission },
    async handle({ caller, params, body }) {
      const draft = await withinScope(sources.connections, caller, params, body.draft);
      // It holds only the caller's own draft, and a pod's labels and sizes.
      return holdsNoSecret(await admissionOf(sources, caller, params, { ...body, draft }));
    },
  }),
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/rollout`,
    summary: "Say which of a resource's nodes are current, drifted, held or being replaced",
    access: 'read',
    responses: { 200: Rollout },
    handle: (call) =>
      askAbout(sources, call, call.params, 'rollout', (kind, current) =>
        readRollout(sources, call.params, kind, current),
      ),
  }),
];
