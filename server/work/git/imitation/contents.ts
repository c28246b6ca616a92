import { http, type RequestHandler } from 'msw';
import type { JsonObject } from '#core/json.ts';
import { idOf, type ImitatedRepository, type Pull } from './repository.ts';

export const refusal = (status: number, message: string): Response => Response.json({ message }, { status });

export const notFound = (): Response => refusal(404, 'Not Found');

/** The part of a request's path that follows `prefix`. */
export const pathAfter = ({ url }: Request, prefix: string): string =>
  decodeURIComponent(new URL(url).pathname.slice(new URL(prefix).pathname.length));

export const queryOf = ({ url }: Request, name: string): string => new URL(url).searchParams.get(name) ?? '';

export const treeOf = (
  files: Record<string, string>,
): { path: string; mode: string; type: string; sha: string }[] =>
  Object.entries(files).map(([path, text]) => ({ path, mode: '100644', type: 'blob', sha: idOf(text) }));

export interface Dialect {
  /** The address of the repository in the API. */
  root: string;
  /** The statuses for a stale `sha`, and for a request that is open already. */
  stale: number;
  repeated: number;
  pullOf: (pull: Pull) => JsonObject;
}

/** The routes that GitHub and Gitea share. */
export function contentHandlers(
  repository: ImitatedRepository,
  { root, stale, repeated, pullOf }: Dialect,
): RequestHandler[] {
  return [
    http.get(root, () => Response.json({ default_branch: 'main' })),
    http.get(`${root}/contents/*`, ({ request }) => {
      const text = repository.file(queryOf(request, 'ref'), pathAfter(request, `${root}/contents/`));
      if (text === undefined) return notFound();
      return Response.json({
        sha: idOf(text),
        encoding: 'base64',
        content: Buffer.from(text).toString('base64'),
      });
    }),
    http.put<never, Record<'branch' | 'sha' | 'content', string>>(
      `${root}/contents/*`,
      async ({ request }) => {
        const { branch, sha, content } = await request.json();
        const path = pathAfter(request, `${root}/contents/`);
        const text = repository.file(branch, path);
        if (text === undefined) return notFound();
        if (idOf(text) !== sha) return refusal(stale, `${path} does not match ${sha}`);
        repository.commit(branch, { [path]: Buffer.from(content, 'base64').toString() });
        return Response.json({ commit: { sha: repository.head(branch) } });
      },
    ),
    http.post<never, Omit<Pull, 'number' | 'state'>>(`${root}/pulls`, async ({ request }) => {
      const { head, base, title, body } = await request.json();
      if (!repository.head(head) || !repository.head(base)) return notFound();
      const pull = repository.open({ head, base, title, body });
      return pull
        ? Response.json(pullOf(pull), { status: 201 })
        : refusal(repeated, 'A pull request already exists');
    }),
    http.get(`${root}/pulls/:number`, ({ params }) => {
      const pull = repository.pull(Number(params.number));
      return pull ? Response.json(pullOf(pull)) : notFound();
    }),
  ];
}
