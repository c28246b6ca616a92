import type { JsonObject } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { compare } from '#core/machines/report.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { writeDenial } from '#server/base/access/access.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { forbidden, GatewayError, isUnexpected } from '#server/base/gateway-error.ts';
import { redactError } from '#server/base/redaction/values.ts';
import type { Files } from '../../git/files.ts';
import type { RequestState } from '../../git/hosts/host.ts';
import { Obstacle } from '../../git/obstacle.ts';
import { editFor, type ResourceEdit } from '../../git/plan.ts';
import type { Repository } from '../../git/repository.ts';
import { submit } from '../../git/submit.ts';
import { matchMachines } from '../../reads/machines.ts';
import { now, type Branch, type ChangeRecord, type ChangeHead, type Item } from '../record.ts';
import type { ChangeSources } from '../sources.ts';
import { descriptionOf, type Described } from './description.ts';
import type { GitReview } from './review.ts';

/** An item that has just been planned again, and is cleared to go. */
export interface ClearedItem extends Required<Pick<GitReview, 'inGit'>> {
  item: Item;
  plan: GitReview['viewerPlan'];
}

type Group = [ClearedItem, ...ClearedItem[]];
export type Update = (positions: number[], edit: (head: ChangeHead, items: Item[]) => void) => Promise<void>;

export const keyOf = ({
  host,
  repository,
  base,
  name,
}: Omit<Branch, 'name' | 'commit'> & { name?: string }): string =>
  JSON.stringify([host, repository, base, name]);

const targetOf = ({ inGit: { home } }: ClearedItem): Omit<Branch, 'name'> => ({
  host: home.repository.host,
  repository: home.repository.name,
  base: home.branch,
  commit: home.commit,
});

/** One for each repository and branch. Items that were given a branch in an earlier try keep it. */
export const groupsOf = (cleared: ClearedItem[]): Group[] => [
  ...groupBy(cleared, (each) => keyOf(each.item.branch ?? targetOf(each))).values(),
];

export function markInGit(item: Item, repository: Repository, request: RequestState): void {
  const pullRequest = { ...request, repository: repository.name, sandbox: repository.isSandbox || undefined };
  Object.assign(item, {
    status: 'in-git',
    pullRequest,
    reason: undefined,
    transient: undefined,
    openedAt: item.openedAt ?? now(),
  });
}

/** An obstacle or a host's failure, as a change tells it. */
export function failureOf({ git, log }: Pick<ChangeSources, 'git' | 'log'>, error: unknown): GatewayError {
  if (error instanceof Obstacle) return new GatewayError('invalid', error.message);
  if (isUnexpected(error)) log.withError(error).error('Work on a pull request failed');
  const failure = redactError(error, git.credentials());
  if (failure.code !== 'outcome-unknown') return failure;
  const said = failure.message.replace(/ The write may have landed.*/, '');
  return new GatewayError(
    failure.code,
    `${said} Resuming looks for the branch and the request first, and makes no second one.`,
  );
}

/** Takes up the requests that an earlier try opened without hearing so. Gives the items that are still to be sent. */
export async function adoptRequests(
  { git }: Pick<ChangeSources, 'git'>,
  open: Item[],
  update: Update,
): Promise<Item[]> {
  const adopted = new Set<Item>();
  for (const items of groupBy(open, ({ branch }) => branch && keyOf(branch)).values()) {
    const { branch } = items[0];
    if (!branch) continue;
    const repository = git.hosts.repository(branch.host, branch.repository);
    const request = await repository.remote.find(branch.name, branch.base);
    if (!request) continue;
    await update(
      items.map(({ position }) => position),
      (_, stored) => stored.forEach((item) => markInGit(item, repository, request)),
    );
    for (const item of items) adopted.add(item);
  }
  return open.filter((item) => !adopted.has(item));
}

async function machinesOf(
  sources: Pick<ChangeSources, 'catalog' | 'connections' | 'git' | 'log'>,
  { subject, live, intended }: ResourceEdit,
): Promise<Described['machines']> {
  const { address, schema } = subject;
  if (!(await sources.connections.kind(address)).machines) return undefined;
  const match = (document: JsonObject): ReturnType<typeof matchMachines> =>
    matchMachines(sources, address, visibleDocument(schema, document));
  try {
    return compare(await match(live), await match(intended));
  } catch (error) {
    return failureOf(sources, error).message;
  }
}

/** Every item's edit in turn, each checked against the files as the ones before it left them. */
async function editAll(group: Group, start: Files): Promise<Files> {
  let files = start;
  for (const { item, inGit } of group) {
    try {
      const holder = await inGit.home.holderIn(files);
      if (!holder) throw new Obstacle('It is not in the files.');
      files = (await editFor(inGit.resourceEdit, holder, true))?.files ?? files;
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      throw new Obstacle(
        `${item.name} in ${item.address.connection} cannot go into one pull request with the others. ${error.message}`,
      );
    }
  }
  return files;
}

/** A branch that an earlier try made stays on its commit, so that what it holds already is what would be written again. */
async function branchFor(group: Group, { head, items }: ChangeRecord): Promise<Branch> {
  const [first] = group;
  const [target, earlier] = [targetOf(first), first.item.branch];
  if (!earlier) {
    const taken = head.branches?.filter((each) => each === `${target.host} ${target.repository}`).length ?? 0;
    return { ...target, name: `fleetform/${head.id}${taken > 0 ? `-${taken + 1}` : ''}` };
  }
  if (group.some((each) => keyOf({ ...targetOf(each), name: earlier.name }) !== keyOf(earlier)))
    throw new Obstacle(
      `It has moved to another repository or branch since ${earlier.name} was begun. Propose it again.`,
    );
  if ((await first.inGit.home.repository.remote.head(earlier.name)) === undefined)
    return { ...earlier, commit: target.commit };
  const sharing = items.filter(({ branch }) => branch && keyOf(branch) === keyOf(earlier));
  if (sharing.length > group.length || group.some(({ item }) => item.accepted !== item.branchDigest))
    throw new Obstacle(
      `The branch ${earlier.name} may hold an edit that is no longer wanted. Delete that branch, and try again.`,
    );
  return earlier;
}

/** Opens one group's pull request, and stores it with the items. It can be cut off at any line, and called again. */
export async function openRequest(
  sources: Pick<ChangeSources, 'catalog' | 'config' | 'connections' | 'git' | 'log' | 'pacer' | 'store'>,
  head: ChangeHead,
  actor: Caller,
  group: Group,
  update: Update,
): Promise<void> {
  const { config, connections, store } = sources;
  const denial = group.map(({ item }) => writeDenial(connections, actor, item.address)).find(Boolean);
  if (denial !== undefined) throw forbidden(denial);
  const { repository } = group[0].inGit.home;
  const branch = await branchFor(group, await store.withItems(head));
  const files = await editAll(group, await repository.filesAt(branch.commit));
  const described = await sources.pacer.map(
    group.map((each) => ({ ...each, address: each.item.address })),
    async ({ item, plan, inGit }) => ({
      name: item.name,
      plan,
      machines: await machinesOf(sources, inGit.resourceEdit),
    }),
  );

  const positions = group.map(({ item }) => item.position);
  // Stored before anything is sent, so that every later try uses this branch.
  await update(positions, (stored, items) => {
    const isCurrent = (item: Item): boolean =>
      item.status === 'open' &&
      group.some((each) => each.item.position === item.position && each.item.accepted === item.accepted);
    if (stored.state !== 'applying' || !items.every(isCurrent))
      throw new GatewayError('wrong-state', 'The change was stopped before its pull request was opened.');
    if (!group[0].item.branch)
      stored.branches = [...(stored.branches ?? []), `${branch.host} ${branch.repository}`];
    for (const item of items) Object.assign(item, { branch, branchDigest: item.accepted });
  });
  const page = config.publicUrl && `${config.publicUrl.href.replace(/\/$/, '')}/changes/${head.id}`;
  const title = head.title.replaceAll(/\s+/g, ' ');
  const request = await submit(repository.remote, {
    branch: branch.name,
    base: branch.base,
    commit: branch.commit,
    files,
    title,
    message: `${title}\n\nProposed by ${head.author.subject} in Fleetform.`,
    body: descriptionOf(head, described, page),
  });
  await update(positions, (_, items) => items.forEach((item) => markInGit(item, repository, request)));
}
