import { z } from 'zod';
import { unlessMissing } from '#providers/kit/errors.ts';
import { urlOf } from '#providers/kit/http.ts';
import { httpUrl } from '#providers/kit/settings.ts';
import {
  blobsIn,
  createCalls,
  MOST_TREE_ENTRIES,
  tooManyFiles,
  withLine,
  type Calls,
  type Host,
  type HostOptions,
  type RequestState,
} from './host.ts';

const PAGE_SIZE = 100;

const MergeRequest = z
  .object({ iid: z.int(), web_url: httpUrl, state: z.string(), detailed_merge_status: z.string().nullish() })
  .transform(({ iid: number, web_url: url, state, detailed_merge_status: status }): RequestState => {
    if (state === 'merged' || state === 'closed') return { number, url, state };
    // `locked` lasts while it is being merged.
    return { number, url, state: 'open', ...(status === 'conflict' && { conflicts: true }) };
  });

const Entries = z.array(z.object({ path: z.string(), mode: z.string(), id: z.string() }));

export function gitlabCalls({ url, token, ...options }: HostOptions): Calls {
  const headers = { 'PRIVATE-TOKEN': token };
  return createCalls({ ...options, service: 'GitLab', url: urlOf(url, ['api', 'v4']), headers });
}

export function gitlab(options: HostOptions): Host {
  const { url } = options;
  const { get, send } = gitlabCalls(options);
  return (repository) => {
    const project = ['projects', repository];
    const [root, requests] = [
      [...project, 'repository'],
      [...project, 'merge_requests'],
    ];
    return {
      defaultBranch: async () =>
        (await get(z.object({ default_branch: z.string() }), project)).default_branch,
      async head(branch) {
        const Branch = z.object({ commit: z.object({ id: z.string() }) });
        return (await unlessMissing(get(Branch, [...root, 'branches', branch])))?.commit.id;
      },
      async tree(ref) {
        const entries = [];
        for (let page = 1; entries.length <= MOST_TREE_ENTRIES; page++) {
          const query = { ref, recursive: 'true', per_page: String(PAGE_SIZE), page: String(page) };
          const found = await get(Entries, [...root, 'tree'], query);
          entries.push(...found);
          if (found.length < PAGE_SIZE) return blobsIn(entries);
        }
        throw tooManyFiles(repository);
      },
      async read(ref, path) {
        const File = z.object({ content: z.string(), last_commit_id: z.string() });
        const { content, last_commit_id: version } = await get(File, [...root, 'files', path], { ref });
        return { bytes: Buffer.from(content, 'base64'), version };
      },
      async createBranch(branch, ref) {
        await send(z.object({}), 'POST', [...root, 'branches'], { branch, ref });
      },
      async commit({ branch, path, bytes, version, message }) {
        await send(z.object({}), 'PUT', [...root, 'files', path], {
          branch,
          commit_message: message,
          encoding: 'base64',
          content: bytes.toString('base64'),
          last_commit_id: version,
        });
      },
      open: ({ branch, base, title, body }) =>
        send(MergeRequest, 'POST', requests, {
          source_branch: branch,
          target_branch: base,
          title,
          description: body,
        }),
      find: async (branch, base) =>
        (await get(z.array(MergeRequest), requests, { source_branch: branch, target_branch: base }))[0],
      request: (number) => get(MergeRequest, [...requests, String(number)]),
      pageOf: (branch, path, line) =>
        withLine(urlOf(url, `${repository}/-/blob/${branch}/${path}`.split('/')), line),
    };
  };
}
