import { z } from 'zod';
import { json, pointer } from './common.ts';

export const GitPlace = z
  .object({
    repository: z.string().describe('Its name at a configured host, or else its address'),
    branch: z.string().optional(),
    path: z.string().optional().describe('The file, or the folder where the file is not known'),
    line: z.int().optional(),
    url: z.string().optional().describe('Its page at the host. Only for a configured host'),
  })
  .meta({ id: 'GitPlace' });
export type GitPlace = z.infer<typeof GitPlace>;

export const GitSource = z
  .object({
    tool: z.string().optional().describe('Absent when nothing is known to own the resource'),
    place: GitPlace.optional(),
    obstacle: z.string().optional().describe('Why the file is not known, or takes no pull request'),
    drift: z
      .array(z.object({ path: pointer, inGit: json.optional(), live: json.optional(), place: GitPlace }))
      .optional()
      .describe(
        'The fields that the file sets and the provider holds otherwise. Absent when they were not compared',
      ),
    notCompared: z.array(pointer).optional().describe('Fields that the file computes, and hidden ones'),
  })
  .meta({ id: 'GitSource', description: 'Where a resource is written in Git' });
export type GitSource = z.infer<typeof GitSource>;

export const GitPlan = z
  .object({
    place: GitPlace.optional().describe('Where the change goes, or where a person would make it'),
    obstacle: z.string().optional().describe('Why no pull request can be opened'),
    files: z.array(
      z.object({
        path: z.string(),
        diff: z.string().optional().describe('Unified hunks. Absent when the lines hold a hidden value'),
      }),
    ),
    alsoChanges: z.array(z.string()).describe('Who else uses the edited base, patch or variable'),
    sharedFiles: z.array(z.string()).optional().describe('The edited files through which they change'),
    patch: z
      .object({ fileName: z.string(), text: z.string() })
      .optional()
      .describe('The change, to make by hand. Its first lines say how'),
  })
  .meta({ id: 'GitPlan', description: 'What a write does to the files that own its resource' });
export type GitPlan = z.infer<typeof GitPlan>;

export const PullRequest = z
  .object({
    url: z.string(),
    number: z.int(),
    state: z.enum(['open', 'merged', 'closed']),
    repository: z.string(),
    conflicts: z.boolean().optional().describe('The host says that it cannot be merged as it is'),
    sandbox: z.boolean().optional().describe("It is in the sandbox's repository, which has no pages"),
  })
  .meta({ id: 'PullRequest' });
export type PullRequest = z.infer<typeof PullRequest>;
