import { http, type RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { contentHandlers, notFound, pathAfter, refusal, treeOf } from './contents.ts';
import type { ImitatedRepository, Pull } from './repository.ts';

export function giteaHandlers(url: string, token: string, repository: ImitatedRepository): RequestHandler[] {
  const root = `${url}/api/v1/repos/${repository.name}`;
  const pullOf = (pull: Pull): JsonObject => ({
    number: pull.number,
    html_url: `${url}/${repository.name}/pulls/${pull.number}`,
    state: pull.state === 'open' ? 'open' : 'closed',
    merged: pull.state === 'merged',
    mergeable: repository.merged(pull) !== undefined,
  });
  return [
    http.all(`${url}/*`, ({ request }) =>
      request.headers.get('Authorization') === `token ${token}` ? undefined : refusal(401, 'invalid token'),
    ),
    ...contentHandlers(repository, { root, stale: 422, repeated: 409, pullOf }),
    http.get(`${root}/branches/*`, ({ request }) => {
      const id = repository.head(pathAfter(request, `${root}/branches/`));
      return id === undefined ? notFound() : Response.json({ commit: { id } });
    }),
    http.post<never, Record<'new_branch_name' | 'old_ref_name', string>>(
      `${root}/branches`,
      async ({ request }) => {
        const { new_branch_name: name, old_ref_name: ref } = await request.json();
        return repository.branch(name, ref)
          ? Response.json({ name }, { status: 201 })
          : refusal(409, 'The branch already exists');
      },
    ),
    http.get<{ commit: string }>(`${root}/git/trees/:commit`, ({ params }) => {
      const files = repository.files(params.commit);
      return files ? Response.json({ tree: treeOf(files), truncated: false }) : notFound();
    }),
    http.get(`${root}/pulls/*`, ({ request }) => {
      const asked = pathAfter(request, `${root}/pulls/`);
      const pull = repository.state.pulls.find(({ base, head }) => asked === `${base}/${head}`);
      return pull ? Response.json(pullOf(pull)) : notFound();
    }),
    http.all(`${url}/*`, notFound),
  ];
}
