import { getResponse, http, type RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { loopback, type Received } from '#providers/kit/testing/loopback.ts';
import { contentHandlers, notFound, pathAfter, queryOf, refusal, treeOf } from '../imitation/contents.ts';
import { giteaHandlers } from '../imitation/gitea.ts';
import { idOf, ImitatedRepository, seedRepository, type Pull } from '../imitation/repository.ts';

export const TOKEN = 'a-git-token-for-tests-0123456789';

type Handlers = (url: string, token: string, repository: ImitatedRepository) => RequestHandler[];

const github: Handlers = (url, token, repository) => {
  const root = `${url}/api/v3/repos/${repository.name}`;
  const listed = (pull: Pull): JsonObject => ({
    number: pull.number,
    html_url: `${url}/${repository.name}/pull/${pull.number}`,
    state: pull.state === 'open' ? 'open' : 'closed',
    merged_at: pull.state === 'merged' ? '2026-01-01T00:00:00Z' : null,
  });
  const pullOf = (pull: Pull) => ({ ...listed(pull), merged: pull.state === 'merged', mergeable: null });
  return [
    http.all(`${url}/*`, ({ request: { headers } }) =>
      headers.get('Authorization') === `Bearer ${token}` && headers.has('X-GitHub-Api-Version')
        ? undefined
        : refusal(401, 'Bad credentials'),
    ),
    ...contentHandlers(repository, { root, stale: 409, repeated: 422, pullOf }),
    http.get(`${root}/git/ref/heads/*`, ({ request }) => {
      const sha = repository.head(pathAfter(request, `${root}/git/ref/heads/`));
      return sha ? Response.json({ object: { sha } }) : notFound();
    }),
    http.post<never, { ref: string; sha: string }>(`${root}/git/refs`, async ({ request }) => {
      const { ref, sha } = await request.json();
      const isNew = ref.startsWith('refs/heads/') && repository.branch(ref.slice('refs/heads/'.length), sha);
      return isNew ? Response.json({ ref }, { status: 201 }) : refusal(422, 'Reference already exists');
    }),
    http.get<{ commit: string }>(`${root}/git/trees/:commit`, ({ params }) =>
      Response.json({ tree: treeOf(repository.files(params.commit)!), truncated: false }),
    ),
    http.get(`${root}/pulls`, ({ request }) => {
      const pulls = repository.state.pulls
        .filter(({ head }) => queryOf(request, 'head') === `${repository.name.split('/')[0]}:${head}`)
        .filter(({ state }) => state === 'open' || queryOf(request, 'state') === 'all');
      return Response.json(pulls.map(listed));
    }),
  ];
};

const gitlab: Handlers = (url, token, repository) => {
  const root = `${url}/api/v4/projects/:id`;
  const requestOf = ({ number: iid, state }: Pull) => ({
    iid,
    web_url: `${url}/${repository.name}/-/merge_requests/${iid}`,
    state: state === 'open' ? 'opened' : state,
  });
  type Body = Record<string, string>;
  return [
    http.all(`${url}/*`, ({ request }) => {
      if (request.headers.get('PRIVATE-TOKEN') !== token) return refusal(401, '401 Unauthorized');
      return request.url.includes(`/projects/${encodeURIComponent(repository.name)}`)
        ? undefined
        : notFound();
    }),
    http.get(root, () => Response.json({ default_branch: 'main' })),
    http.get<Body>(`${root}/repository/branches/:name`, ({ params }) => {
      const id = repository.head(params.name!);
      return id ? Response.json({ commit: { id } }) : notFound();
    }),
    http.post<Body, Body>(`${root}/repository/branches`, async ({ request }) => {
      const { branch, ref } = await request.json();
      return repository.branch(branch!, ref!)
        ? Response.json({}, { status: 201 })
        : refusal(400, 'Branch already exists');
    }),
    http.get(`${root}/repository/tree`, ({ request }) => {
      const [page, size] = [
        Number(queryOf(request, 'page')),
        Math.min(100, Number(queryOf(request, 'per_page')) || 20),
      ];
      const entries = treeOf(repository.files(queryOf(request, 'ref'))!).map(({ sha, ...rest }) => ({
        id: sha,
        ...rest,
      }));
      return Response.json(entries.slice((page - 1) * size, page * size));
    }),
    http.get<Body>(`${root}/repository/files/:path`, ({ request, params }) => {
      const text = repository.file(queryOf(request, 'ref'), params.path!);
      if (text === undefined) return notFound();
      return Response.json({ content: Buffer.from(text).toString('base64'), last_commit_id: idOf(text) });
    }),
    http.put<Body, Body>(`${root}/repository/files/:path`, async ({ request, params }) => {
      const { branch, content, encoding, last_commit_id: seen } = await request.json();
      if (seen !== idOf(repository.file(branch!, params.path!) ?? null))
        return refusal(400, 'The file has changed since you started editing it');
      const text = encoding === 'base64' ? Buffer.from(content!, 'base64').toString() : content!;
      repository.commit(branch!, { [params.path!]: text });
      return Response.json({ branch });
    }),
    http.post<Body, Body>(`${root}/merge_requests`, async ({ request }) => {
      const { source_branch: head, target_branch: base, title, description } = await request.json();
      const pull = repository.open({ head: head!, base: base!, title: title!, body: description! });
      return pull
        ? Response.json(requestOf(pull), { status: 201 })
        : Response.json({ message: ['Another open merge request already exists'] }, { status: 409 });
    }),
    http.get(`${root}/merge_requests`, ({ request }) =>
      Response.json(
        repository.state.pulls
          .filter(({ head }) => head === queryOf(request, 'source_branch'))
          .map(requestOf),
      ),
    ),
    http.get<Body>(`${root}/merge_requests/:iid`, ({ params }) =>
      Response.json(requestOf(repository.pull(Number(params.iid))!)),
    ),
  ];
};

export const IMITATIONS = { github, gitlab, gitea: giteaHandlers };

/** `lost` carries the call out and drops the connection; `dropped` only drops it. */
export type Fault = (call: Received) => 'lost' | 'dropped' | Response | undefined;

/** A Git host on loopback for one test, with a repository for each entry of `contents`. */
export async function imitatedHost(
  host: keyof typeof IMITATIONS,
  contents: Record<string, Record<string, string>>,
) {
  const repositories = Object.entries(contents).map(([name, files]) => {
    const state = seedRepository(files);
    return new ImitatedRepository(name, { state: () => state, save: () => {} });
  });
  const faults: { now?: Fault } = {};
  const server = await loopback(async (call, response) => {
    const fault = faults.now?.(call);
    if (fault === 'dropped') return response.destroy();
    const repository = repositories.find(({ name }) => decodeURIComponent(call.url).includes(`/${name}`));
    const { method, body, headers } = call;
    const request = new Request(server.url + call.url, {
      method,
      body: body || undefined,
      headers: headers as Record<string, string>,
    });
    const answer =
      fault instanceof Response
        ? fault
        : ((repository && (await getResponse(IMITATIONS[host](server.url, TOKEN, repository), request))) ??
          notFound());
    if (fault === 'lost') return response.destroy();
    return response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  return {
    ...server,
    faults,
    repositories,
    repository: repositories[0]!,
    config: { id: host, host, url: server.url, token: TOKEN },
  };
}
