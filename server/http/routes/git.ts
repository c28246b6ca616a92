import { GitSource } from '#core/api/git.ts';
import { notFound } from '#server/base/gateway-error.ts';
import type { SandboxRepository } from '#server/demo/repository.ts';
import type { Changes } from '#server/work/changes/changes.ts';
import type { Git } from '#server/work/git/git.ts';
import { subjectOf } from '#server/work/git/subject.ts';
import { readResource } from '#server/work/reads/ask.ts';
import type { ReadSources } from '#server/work/read-sources.ts';
import { RESOURCE_PATH, route, type Route } from '../route.ts';

export const gitRoutes = (
  sources: ReadSources,
  git: Git,
  changes: Changes,
  imitation: SandboxRepository | undefined,
): Route[] => [
  route({
    method: 'GET',
    path: `${RESOURCE_PATH}/source`,
    summary: 'Find the Git file that owns a resource, and compare it with what is live',
    access: 'read',
    responses: { 200: GitSource },
    async handle(call) {
      const { schema, current } = await readResource(sources, call, call.params);
      return git.sourceOf(subjectOf(sources.connections, call.params, schema, current));
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/sandbox/pull-requests/:number/:decision',
    summary: "Merge or close a pull request in the sandbox's repository. `decision` is `merge` or `close`",
    access: 'sandbox',
    responses: { 204: 'It is merged and live, or closed' },
    async handle({ params: { number, decision } }) {
      if (!imitation) throw notFound('This gateway has no sandbox repository.');
      if (decision !== 'merge' && decision !== 'close')
        throw notFound('A pull request can be told to merge or close.');
      await changes.decideInSandbox(Number(number), () => imitation.decide(Number(number), decision));
      return new Response(null, { status: 204 });
    },
  }),
];
