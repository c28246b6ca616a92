import type { Notice, Owner, Resource } from '#core/api/resources.ts';
import { holdsNoSecret, type Redacted } from '#server/base/redaction/redacted.ts';

/** Nothing on the resource says that such a tool owns it: only a configured repository does. */
function noticeOf({ tool, repository, path }: Owner): Notice {
  const next =
    tool === 'Terraform' ? 'The next terraform apply puts' : 'Whatever applies that file next puts';
  return {
    severity: 'warning',
    title: `Managed by ${tool}`,
    message: `It is defined in ${path} in ${repository}. ${next} back the values that it declares. Change them in Git to make an edit last.`,
  };
}

/** A resource's owner and notices, with what has been found in Git. A mark that has changed since then wins. */
export function withOwnerInGit(
  { owner, notices = [] }: Redacted<Partial<Pick<Resource, 'owner' | 'notices'>>>,
  inGit: Owner | undefined,
): Redacted<Pick<Resource, 'owner' | 'notices'>> {
  if (owner || !inGit)
    return holdsNoSecret({
      owner: owner && owner.tool === inGit?.tool ? { ...owner, ...inGit } : owner,
      notices,
    });
  const isUnmarked = inGit.tool === 'Terraform' || inGit.tool === 'Git';
  return holdsNoSecret(isUnmarked ? { owner: inGit, notices: [...notices, noticeOf(inGit)] } : { notices });
}
