import { randomUUID } from 'node:crypto';
import { addressPath } from '#core/address.ts';
import type { NewChange } from '#core/api/changes.ts';
import type { Plan } from '#core/api/writes.ts';
import { isError } from '#core/issue.ts';
import { authorise } from '#server/base/access/access.ts';
import { hiddenFrom, roleAt, type Caller } from '#server/base/access/caller.ts';
import { badRequest, GatewayError, isUnexpected } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactError, redactStrings } from '#server/base/redaction/values.ts';
import { stamp } from '#server/state/history/entry.ts';
import { hashOf } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import { otherWrites } from './other-writes.ts';
import { readNodesOf } from './cost.ts';
import type { ProgressOptions } from './pacing.ts';
import { refusalOf, review, verdictOf, type ItemContext, type ReviewSources } from './planning.ts';
import { forRecord, restingStateOf, type ChangeRecord, type ChangeHead, type Item } from './record.ts';
import { targetOf } from './rights.ts';
import { cannotEncrypt, forKeeping, holdsHiddenValue, encrypt } from './encryption.ts';
import type { ChangeSources } from './sources.ts';
import type { Contents } from './store.ts';
import type { ProposedItem, Resolved } from './proposed-items.ts';

export type Heading = Pick<NewChange, 'title' | 'note' | 'waves' | 'delivery'> & Pick<ChangeHead, 'reverts'>;

interface Part {
  item: Item;
  contents: Contents;
  /** As the author may see it. */
  shown?: Redacted<Plan>;
  refusal?: GatewayError;
  redact?: (text: string) => string;
  reword?: Resolved['reword'];
}

/** A change that is planned, and not stored yet. */
export interface Composed {
  record: ChangeRecord;
  contents: Contents[];
  plans: Map<number, { plan?: Redacted<Plan> }>;
  /** Stands for what the author is shown. */
  digest: string;
  /** Why it cannot be stored as it is. */
  refusal?: GatewayError;
}

/** Plans it as the direct write would be, so that it meets the same conflicts and is held to its review. */
async function checkAsTyped(
  { writer }: Pick<ChangeSources, 'writer'>,
  author: Caller,
  request: ChangeRequest,
): Promise<void> {
  if (request.type !== 'update' && request.digest === undefined) return;
  const plan = await writer.plan(author, request);
  if (request.digest !== undefined && ![plan.digest, plan.changeDigest].includes(request.digest)) {
    const detail = 'Its changes or their impact are no longer those that were reviewed.';
    throw new GatewayError('plan-changed', detail, { plan });
  }
}

async function partOf(
  sources: ReviewSources & Pick<ChangeSources, 'config'>,
  author: Caller,
  proposed: ProposedItem,
  position: number,
  context: ItemContext,
): Promise<Part> {
  const { address, action } = proposed;
  const name = sources.estate.indexed(address)?.stored.name ?? address.id;
  const item: Item = { position, address, action, name, status: 'open', latest: {} };
  const part: Part = { item, contents: {} };
  const skipped = (reason: string, refused?: Item['refused']): Part => ({
    ...part,
    item: { ...item, status: 'skipped', reason, refused, latest: {} },
  });
  const failed = (refusal: GatewayError): Part => ({
    ...part,
    item: { ...item, status: 'failed', reason: refusal.message },
    refusal,
  });
  try {
    const wanted = await proposed.resolve();
    part.reword = wanted.reword;
    if (!wanted.request) return skipped(wanted.skip);
    if (proposed.isTyped) await checkAsTyped(sources, author, wanted.request);
    const schema = await sources.connections.schema(address);
    const request = forKeeping(schema, wanted.request);
    const found = await review(sources, author, request, context);
    const latest = verdictOf(found);
    Object.assign(item, {
      address: { ...address, id: found.id },
      name: found.current?.name ?? found.id,
      caveat: wanted.caveat,
    });
    if (latest.isEmpty) return skipped('It is like that already.');

    Object.assign(item, { latest, accepted: latest.digest });
    part.shown = hiddenFrom(author, address) === 'secrets' ? found.plan : found.viewerPlan;
    const refusal = refusalOf(found.viewerPlan);
    if (refusal) throw refusal;
    // A plan with an error is never stored: the refused value may be a secret in the wrong place.
    part.contents.plan = found.viewerPlan;
    const isHidden = found.hidesSettings || ('draft' in request && holdsHiddenValue(schema, request.draft));
    const { secret } = sources.config.auth;
    if (!isHidden) part.contents.request = JSON.stringify(request);
    else if (secret === undefined) return failed(cannotEncrypt());
    else part.contents.request = await encrypt(secret, request);
    return isHidden ? { ...part, redact: found.redact } : part;
  } catch (error) {
    if (isUnexpected(error)) throw error;
    const refusal = redactError(error, sources.git.credentials());
    if (!proposed.skipsOn?.includes(refusal.code)) return failed(refusal);
    return skipped(refusal.message, part.shown?.issues.some(isError) ? 'invalid' : 'other');
  }
}

/** Two writes of one document would each be reviewed against a state that the other then changes. */
function refuseRepeats(items: Item[]): void {
  const seen = new Set<string>();
  for (const { address, action } of items.filter(({ status }) => status === 'open')) {
    const isWrite = ['create', 'update', 'delete'].includes(action);
    const key = `${addressPath(address)} ${isWrite ? '' : action}`;
    if (seen.has(key))
      throw badRequest(`${addressPath(address)} is in this change twice. Make one item of the two.`);
    seen.add(key);
  }
}

/** Only once all are planned is it known which items will not change, and so pass nothing on to those that inherit. */
async function rewordHeirs(parts: Part[]): Promise<void> {
  const unchanged = new Set(
    parts.filter(({ item }) => item.status !== 'open').map(({ item }) => addressPath(item.address)),
  );
  for (const { item, reword } of parts) {
    const result = await reword?.(unchanged);
    if (!result) continue;
    if ('skipped' in result) item.reason = result.skipped;
    else item.caveat = result.caveat;
  }
}

function refusalAmong(parts: Part[]): GatewayError | undefined {
  const [first, ...others] = parts.filter(({ refusal }) => refusal);
  if (!first?.refusal) return undefined;
  const { code, message, details } = first.refusal;
  const more = others.length > 0 ? ` ${others.length} more of its items cannot be proposed either.` : '';
  return new GatewayError(
    code,
    `${first.item.name || addressPath(targetOf(first.item))}: ${message}${more}`,
    details,
  );
}

/** Checks the author's rights over every item, and only then plans each. */
export async function compose(
  sources: ReviewSources & Pick<ChangeSources, 'config' | 'pacer'>,
  author: Caller,
  { title, note, delivery = 'provider', ...heading }: Heading,
  proposedItems: ProposedItem[],
  progress: ProgressOptions,
): Promise<Composed> {
  const { connections, pacer } = sources;
  for (const proposed of proposedItems) authorise(connections, author, 'propose', targetOf(proposed));
  const { id, at } = stamp();
  await readNodesOf(sources, proposedItems);
  const alongside = otherWrites(proposedItems, async (proposed) => (await proposed.resolve()).request);
  const parts = await pacer.map(
    proposedItems,
    (proposed, position) => partOf(sources, author, proposed, position, { delivery, alongside }),
    progress,
  );
  const items = parts.map(({ item }) => item);
  refuseRepeats(items);
  await rewordHeirs(parts);

  const redact = (text: string): Redacted<string> =>
    redactStrings(
      parts.reduce((rest, part) => part.redact?.(rest) ?? rest, text),
      sources.git.credentials(),
    );
  const connectionIds = [...new Set(items.map(({ address }) => address.connection))];
  const head: ChangeHead = {
    id,
    title: redact(title),
    note: note === undefined ? undefined : redact(note),
    delivery,
    waves: heading.waves,
    reverts: heading.reverts,
    createdAt: at,
    plannedAt: at,
    state: 'proposed',
    author: forRecord(author),
    byProposer: items.some((item) => roleAt(author, targetOf(item)) !== 'editor'),
    connections: connectionIds,
    sandbox: connectionIds.every((connection) => connections.get(connection).sandbox),
    salt: randomUUID(),
    approvals: [],
    shown: [],
  };
  head.state = restingStateOf({ head, items });
  return {
    record: { head, items },
    contents: parts.map(({ contents }) => contents),
    plans: new Map(parts.map(({ item, shown }) => [item.position, { plan: shown }])),
    // Skipped items do not count, so a client may drop them between the review and the proposal.
    digest: hashOf(
      parts.flatMap(({ item, shown }) => (item.status === 'open' ? [shown?.changeDigest ?? ''] : [])),
    ),
    refusal: refusalAmong(parts),
  };
}
