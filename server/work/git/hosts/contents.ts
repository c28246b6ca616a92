// What GitHub and Gitea, which follows it, have in common.
import { z } from 'zod';
import { ProviderError } from '#providers/kit/errors.ts';
import { httpUrl } from '#providers/kit/settings.ts';
import type { Calls, Remote, RequestState } from './host.ts';

export const Pull = z
  .object({
    number: z.int(),
    html_url: httpUrl,
    state: z.string(),
    merged: z.boolean().optional(),
    // GitHub's lists have only this.
    merged_at: z.string().nullish(),
    mergeable: z.boolean().nullish(),
  })
  .transform(({ number, html_url: url, state, merged, merged_at: mergedAt, mergeable }): RequestState => {
    if (merged || mergedAt) return { number, url, state: 'merged' };
    if (state === 'closed') return { number, url, state };
    return { number, url, state: 'open', ...(mergeable === false && { conflicts: true }) };
  });

export const Tree = z.object({
  truncated: z.boolean(),
  tree: z
    .array(z.object({ path: z.string(), mode: z.string(), sha: z.string() }))
    .nullable()
    .transform((entries) => (entries ?? []).map(({ path, mode, sha }) => ({ path, mode, id: sha }))),
});

const Content = z.object({ sha: z.string(), encoding: z.string().nullish(), content: z.string().nullish() });

export const commonCalls = (
  { get, send }: Calls,
  root: string[],
): Pick<Remote, 'defaultBranch' | 'read' | 'commit' | 'open' | 'request'> => ({
  defaultBranch: async () => (await get(z.object({ default_branch: z.string() }), root)).default_branch,
  async read(ref, path) {
    const { sha, content, encoding } = await get(Content, [...root, 'contents', ...path.split('/')], { ref });
    if (encoding === 'none' || typeof content !== 'string')
      throw new ProviderError('invalid', `${path} is too large for the host to send.`);
    return { bytes: Buffer.from(content, 'base64'), version: sha };
  },
  async commit({ branch, path, bytes, version: sha, message }) {
    const body = { branch, message, sha, content: bytes.toString('base64') };
    await send(z.object({}), 'PUT', [...root, 'contents', ...path.split('/')], body);
  },
  open: ({ branch: head, base, title, body }) =>
    send(Pull, 'POST', [...root, 'pulls'], { head, base, title, body }),
  request: (number) => get(Pull, [...root, 'pulls', String(number)]),
});
