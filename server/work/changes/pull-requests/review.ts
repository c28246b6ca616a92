import type { GitPlan } from '#core/api/git.ts';
import type { Plan } from '#core/api/writes.ts';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import type { Secrecy } from '#core/schema-node.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactCopies } from '#server/base/redaction/values.ts';
import type { Home } from '../../git/locate.ts';
import type { ResourceEdit } from '../../git/plan.ts';
import { subjectOf } from '../../git/subject.ts';
import { hashOf } from '../../writes/context.ts';
import type { ChangeRequest } from '../../writes/request.ts';
import type { Review } from '../../writes/review.ts';
import type { ChangeSources } from '../sources.ts';

export interface GitReview extends Review {
  /** Only when a pull request can be opened. */
  inGit?: { home: Home; resourceEdit: ResourceEdit };
}

function unsuited(request: ChangeRequest): string | undefined {
  if (request.type !== 'update')
    return 'A pull request only edits a definition that is there. Creating, deleting and actions go to the provider.';
  if (Object.keys(request.options ?? {}).length === 0) return undefined;
  return 'Its options are for a direct write, and a pull request cannot carry them.';
}

/** Adds what a request does to its resource's files. Where it goes and whom else it reaches become part of its digest. */
export async function withFiles(
  { connections, git }: Pick<ChangeSources, 'connections' | 'git'>,
  request: ChangeRequest,
  found: Review,
): Promise<GitReview> {
  const { plan, current, live, intended } = found;
  if (plan.request === null || plan.issues.some(isError)) return found;
  const reviewed = (planAt: (level: Secrecy) => GitPlan, twins = 0): Review => {
    const [own, viewers] = [planAt('secrets'), planAt('sensitive')];
    const facts = [
      own.place?.repository ?? null,
      own.place?.branch ?? null,
      own.alsoChanges,
      own.obstacle !== undefined,
    ];
    // They are found in the background, so they must not make an item stale.
    const others = twins > 0 ? [`${counted(twins, 'other resource')} that the same folder yields`] : [];
    const withGit = (shown: Redacted<Plan>, files: GitPlan): Redacted<Plan> => ({
      ...shown,
      git: redactCopies(
        {
          ...files,
          alsoChanges: [...files.alsoChanges, ...others],
          ...(twins > 0 && { sharedFiles: files.files.map(({ path }) => path) }),
        },
        git.credentials(),
      ),
      // The owner will not undo what comes from its own files.
      notices: shown.notices.filter(({ title }) => !title.startsWith('Managed by')),
      changeDigest: hashOf([shown.changeDigest, facts]),
    });
    return { ...found, plan: withGit(plan, own), viewerPlan: withGit(found.viewerPlan, viewers) };
  };

  const obstacle = unsuited(request);
  if (obstacle !== undefined || request.type !== 'update' || !current || !live || !intended)
    return reviewed(() => ({ obstacle, files: [], alsoChanges: [] }));
  const subject = subjectOf(connections, request.target, await connections.schema(request.target), current);
  const resourceEdit = { subject, live, intended };
  const { planAt, home, twins } = await git.plan(resourceEdit);
  return { ...reviewed(planAt, twins), inGit: home && { home, resourceEdit } };
}
