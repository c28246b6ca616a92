import { z } from 'zod';
import { httpUrl } from '#providers/kit/settings.ts';
import { EVERYTHING } from '../access/scopes.ts';
import { scope, text } from './fields.ts';

const repository = z.strictObject({
  name: z
    .string()
    .regex(
      /^[\w.-]+(\/[\w.-]+)+$/,
      'must be the path of a repository, such as platform/clusters, not its address',
    )
    .transform((name) => name.replace(/\.git$/, '')),
  /** Without it, the repository's default branch. */
  branch: text.optional(),
  path: text.refine((path) => !path.split('/').includes('..'), 'must lie inside the repository').default('.'),
  scopes: z.array(scope).default([EVERYTHING]),
});

export const gitHost = z.strictObject({
  id: text,
  host: z.enum(['github', 'gitlab', 'gitea'], 'must be github, gitlab or gitea. Forgejo is gitea'),
  url: httpUrl,
  token: text,
  repositories: z.array(repository).default([]),
});

export type GitHostConfig = z.output<typeof gitHost>;
