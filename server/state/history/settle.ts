import { addressPath, type Address } from '#core/address.ts';
import { unlessMissing } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Logger } from '#server/base/log.ts';
import type { HistorySources } from './sources.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { StoredEntry } from './entry.ts';
import { findCreated, findOutcome, type Finding } from './findings.ts';
import { recordOutsideChange, type FreshRead } from './outside-changes.ts';
import { recordLateLanding } from './overwritten.ts';

/** A provider may still apply a write after the gateway has stopped waiting, so until then "not there" proves nothing. */
export const LATE_LANDING_MS = 30_000;

/** A write that was given up still gets the credit for a change that matches it within this time. */
const CREDITED_FOR_MS = 10 * 60_000;

export const readIfThere = (kind: Kind, { parent, id }: Address): Promise<Stored | undefined> =>
  unlessMissing(kind.read(parent, id));

/** Marks as unknown what a stopped gateway left pending. The caller holds the resource's lock, so nobody is at work on it. */
export async function markAbandoned({ history }: HistorySources, address: Address): Promise<void> {
  for (const entry of await history.unsettled(address)) {
    if (entry.outcome !== 'pending') continue;
    const detail = 'The gateway stopped before it recorded the answer.';
    await history.save({ ...entry, outcome: 'unknown', unknownSince: Date.now(), detail });
  }
}

/** Finds out by reading what became of a resource's unanswered writes. The caller holds its lock. */
export async function settle(sources: HistorySources, address: Address, reading?: FreshRead): Promise<void> {
  const { connections, estate, history } = sources;
  await markAbandoned(sources, address);
  // Newest first: of two tries at the same thing, the later gets the credit.
  for (const entry of await history.unconfirmed(address, Date.now() - CREDITED_FOR_MS)) {
    const [kind, schema] = await Promise.all([connections.kind(address), connections.schema(address)]);
    let finding: Finding;
    if (entry.action === 'create') finding = await findCreated(sources, kind, schema, entry);
    else {
      const indexed = estate.indexed(address)?.stored;
      reading ??= { address, schema, indexed, current: await readIfThere(kind, address) };
      finding = await findOutcome(sources, kind, entry, reading);
    }
    if (finding.late) await recordLateLanding(history, schema, entry, finding.late);
    if (isFinal(entry, finding)) await history.saveOutcome(settled(entry, finding));
  }
}

/** The same for a caller who does not hold the lock, and can go on without an answer. */
export async function tryToSettle(sources: HistorySources, address: Address, log: Logger): Promise<void> {
  try {
    await sources.locks.hold(addressPath(address), () => settle(sources, address));
  } catch (error) {
    log.withError(error, sources.estate.redactorAt(address)).warn('History could not settle a write yet');
  }
}

/** Explains one reading in history: first by our own unanswered writes, then as a change made elsewhere. */
export async function reconcile(sources: HistorySources, reading: FreshRead): Promise<void> {
  await settle(sources, reading.address, reading);
  await recordOutsideChange(sources, reading);
}

const isFinal = ({ unsettled, unknownSince = 0 }: StoredEntry, { outcome }: Finding): boolean =>
  outcome === 'succeeded' || (unsettled && Date.now() - unknownSince >= LATE_LANDING_MS);

function settled(
  entry: Redacted<StoredEntry>,
  { outcome, detail, id = entry.resource.id, after = entry.after }: Finding,
): Redacted<StoredEntry> {
  return {
    ...entry,
    outcome,
    unsettled: false,
    detail: `${entry.detail ?? ''} ${detail}`.trim(),
    resource: { ...entry.resource, id },
    after,
  };
}
