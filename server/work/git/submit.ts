import { ProviderError } from '#providers/kit/errors.ts';
import type { Files } from './files.ts';
import type { NewRequest, Remote, RequestState } from './hosts/host.ts';
import { Obstacle } from './obstacle.ts';

export interface Submission extends NewRequest {
  /** The commit that `files` are edits of. */
  commit: string;
  files: Files;
  message: string;
}

/** A write that got no answer may have landed, and one that is refused may have landed before. Only a read can tell. */
async function settled<Found>(write: Promise<Found>, look: () => Promise<Found | undefined>): Promise<Found> {
  try {
    return await write;
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const found = await look().catch(() => undefined);
    if (found === undefined) throw error;
    return found;
  }
}

/**
 * Makes the branch, commits and opens the request. Each step first looks whether it has been done, so the same
 * submission can be made again after any failure, and there is still one branch and one request.
 */
export async function submit(
  remote: Remote,
  { commit, files, message, ...request }: Submission,
): Promise<RequestState> {
  const { branch, base } = request;
  if ((await remote.head(branch)) === undefined)
    await settled(
      remote.createBranch(branch, commit).then(() => commit),
      () => remote.head(branch),
    );

  for (const path of files.edits.keys()) {
    const { before, after } = await files.exactly(path);
    const { bytes, version } = await remote.read(branch, path);
    if (bytes.toString() === after) continue;
    if (bytes.toString() !== before)
      throw new Obstacle(
        `Someone else has changed ${path} on the branch ${branch}. Delete that branch, and try again.`,
      );
    const written = remote
      .commit({ branch, path, bytes: Buffer.from(after), version, message })
      .then(() => true);
    await settled(
      written,
      async () => (await remote.read(branch, path)).bytes.toString() === after || undefined,
    );
  }
  return (await remote.find(branch, base)) ?? settled(remote.open(request), () => remote.find(branch, base));
}
