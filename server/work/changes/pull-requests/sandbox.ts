import { ALONE } from '../other-writes.ts';
import { replan, type ReplanSources } from '../planning.ts';
import type { ChangeHead } from '../record.ts';

const MOST_CHANGES = 1000;

/**
 * Merges or closes a pull request in the sandbox's repository. No tool watches that, so a merged change is written to
 * the sandbox's provider here, past the `Writer`, as such a tool would. Gives the changes that it concerns.
 */
export async function mergeInSandbox(
  sources: ReplanSources,
  number: number,
  decide: () => void,
): Promise<ChangeHead[]> {
  const { connections, git, store } = sources;
  const concerned: ChangeHead[] = [];
  decide();
  git.hosts.forgetHeads();
  for (const head of await store.heads({ states: ['in-git', 'stopped'], limit: MOST_CHANGES })) {
    if (!head.sandbox || !store.isInForce(head)) continue;
    for (const item of (await store.withItems(head)).items) {
      const { address, branch, pullRequest } = item;
      if (!branch || !pullRequest?.sandbox || pullRequest.number !== number) continue;
      if (!concerned.includes(head)) concerned.push(head);
      const { state } = await git.hosts.repository(branch.host, branch.repository).remote.request(number);
      const { review } =
        state === 'merged' ? await replan(sources, { ...head, delivery: 'provider' }, item, ALONE) : {};
      if (!review?.current || !review.intended || review.plan.request === null) continue;
      const kind = await connections.kind(address);
      await (await kind.prepareUpdate(review.current, review.intended, {})).send();
    }
  }
  return concerned;
}
