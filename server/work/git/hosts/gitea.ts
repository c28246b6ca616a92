import { z } from 'zod';
import { unlessMissing } from '#providers/kit/errors.ts';
import { urlOf } from '#providers/kit/http.ts';
import { commonCalls, Pull, Tree } from './contents.ts';
import {
  blobsIn,
  createCalls,
  MOST_TREE_ENTRIES,
  tooManyFiles,
  withLine,
  type Calls,
  type Host,
  type HostOptions,
} from './host.ts';

export function giteaCalls({ url, token, ...options }: HostOptions): Calls {
  const headers = { Authorization: `token ${token}` };
  return createCalls({ ...options, service: 'Gitea', url: urlOf(url, ['api', 'v1']), headers });
}

export function gitea(options: HostOptions): Host {
  const { url } = options;
  const calls = giteaCalls(options);
  const { get, send } = calls;
  return (repository) => {
    const name = repository.split('/');
    const root = ['repos', ...name];
    return {
      ...commonCalls(calls, root),
      async head(branch) {
        const Branch = z.object({ commit: z.object({ id: z.string() }) });
        return (await unlessMissing(get(Branch, [...root, 'branches', ...branch.split('/')])))?.commit.id;
      },
      async tree(commit) {
        const entries = [];
        for (let page = 1; entries.length <= MOST_TREE_ENTRIES; page++) {
          const query = { recursive: 'true', page: String(page) };
          const { tree, truncated } = await get(Tree, [...root, 'git', 'trees', commit], query);
          entries.push(...tree);
          if (!truncated || tree.length === 0) return blobsIn(entries);
        }
        throw tooManyFiles(repository);
      },
      async createBranch(branch, commit) {
        await send(z.object({}), 'POST', [...root, 'branches'], {
          new_branch_name: branch,
          old_ref_name: commit,
        });
      },
      // The route takes the base as one segment, and the rest of the path as the head.
      find: (branch, base) => unlessMissing(get(Pull, [...root, 'pulls', base, ...branch.split('/')])),
      pageOf: (branch, path, line) =>
        withLine(urlOf(url, [...name, 'src', 'branch', ...`${branch}/${path}`.split('/')]), line),
    };
  };
}
