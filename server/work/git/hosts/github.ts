import { z } from 'zod';
import { unlessMissing } from '#providers/kit/errors.ts';
import { urlOf, type Reply } from '#providers/kit/http.ts';
import { commonCalls, Pull, Tree } from './contents.ts';
import {
  blobsIn,
  createCalls,
  tooManyFiles,
  withLine,
  type Calls,
  type Host,
  type HostOptions,
} from './host.ts';

/** The address may be the site's or the API's. Enterprise Server has its API under the site. */
export function githubAddresses(url: string): { site: string; api: string } {
  if (/^(?:api\.|www\.)?github\.com$/.test(new URL(url).host))
    return { site: 'https://github.com', api: 'https://api.github.com' };
  const site = url.replace(/(?:\/api\/v3)?\/*$/, '');
  return { site, api: `${site}/api/v3` };
}

/** GitHub limits with a 403 as well as with a 429. */
function waitOf({ status, headers, text }: Reply): number | undefined {
  if (status !== 403) return undefined;
  if (Number(headers.get('retry-after')) > 0) return Number(headers.get('retry-after'));
  if (headers.get('x-ratelimit-remaining') === '0')
    return Math.max(1, Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000);
  return /rate limit/i.test(text) ? 60 : undefined;
}

export function githubCalls({ url, token, ...options }: HostOptions): Calls {
  const headers = { Authorization: `Bearer ${token}`, 'X-GitHub-Api-Version': '2022-11-28' };
  return createCalls({ ...options, service: 'GitHub', url: githubAddresses(url).api, headers, waitOf });
}

export function github(options: HostOptions): Host {
  const { site } = githubAddresses(options.url);
  const calls = githubCalls(options);
  const { get, send } = calls;
  return (repository) => {
    const name = repository.split('/');
    const root = ['repos', ...name];
    return {
      ...commonCalls(calls, root),
      async head(branch) {
        const Ref = z.object({ object: z.object({ sha: z.string() }) });
        return (await unlessMissing(get(Ref, [...root, 'git', 'ref', 'heads', ...branch.split('/')])))?.object
          .sha;
      },
      async tree(commit) {
        const { tree, truncated } = await get(Tree, [...root, 'git', 'trees', commit], { recursive: '1' });
        if (truncated) throw tooManyFiles(repository);
        return blobsIn(tree);
      },
      async createBranch(branch, sha) {
        await send(z.object({}), 'POST', [...root, 'git', 'refs'], { ref: `refs/heads/${branch}`, sha });
      },
      find: async (branch, base) =>
        (
          await get(z.array(Pull), [...root, 'pulls'], { head: `${name[0]}:${branch}`, base, state: 'all' })
        )[0],
      pageOf: (branch, path, line) =>
        withLine(urlOf(site, [...name, 'blob', ...`${branch}/${path}`.split('/')]), line),
    };
  };
}
