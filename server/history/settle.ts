import type { Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinPaths } from '#core/validation/wording.ts';
import { isFailure } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { Services } from '../services.ts';
import { unapplied } from '../writes/unapplied.ts';
import { versionOf, type Entry } from './entry.ts';

/** A provider may still apply a write after the gateway has stopped waiting, so until then "not there" proves nothing. */
export const LATE_LANDING_MS = 30_000;

/** Clocks differ between the gateway and a provider. */
const CLOCK_SLACK_MS = 5000;

interface Finding {
  outcome: 'succeeded' | 'failed' | 'unknown';
  detail: string;
  found?: Stored;
}

export function readIfThere(kind: Kind, { parent, id }: Address): Promise<Stored | undefined> {
  return kind.read(parent, id).catch((error: unknown) => {
    if (isFailure(error, 'not-found')) return undefined;
    throw error;
  });
}

/** Marks as unknown what a stopped gateway left pending. The caller holds the resource's lock, so nobody is at work on it. */
export async function markAbandoned({ history }: Services, address: Address): Promise<Entry[]> {
  const entries = await history.unsettled(address);
  for (const entry of entries.filter(({ outcome }) => outcome === 'pending')) {
    entry.outcome = 'unknown';
    entry.unknownSince = Date.now();
    entry.detail = 'The gateway stopped before it recorded the answer.';
    await history.save(entry);
  }
  return entries;
}

/**
 * Finds out by reading what became of a resource's unknown writes. The caller holds its lock.
 * `lastChance` is for just before another write, after which a read could not tell the two apart.
 */
export async function settle(
  services: Services,
  address: Address,
  { lastChance = false } = {},
): Promise<void> {
  const { connections, history } = services;
  for (const entry of await markAbandoned(services, address)) {
    const [kind, schema] = await Promise.all([connections.kind(address), connections.schema(address)]);
    const { outcome, detail, found } = await investigate(kind, schema, entry);
    const mayYetLand = Date.now() - (entry.unknownSince ?? 0) < LATE_LANDING_MS;
    if (outcome !== 'succeeded' && mayYetLand && !lastChance) continue;
    await history.save({
      ...entry,
      outcome,
      unsettled: false,
      detail: `${entry.detail ?? ''} ${detail}`.trim(),
      resource: { ...entry.resource, id: found?.id ?? entry.resource.id },
      after: found && versionOf(schema, found, connections.get(address.connection).typedSecrets),
    });
  }
}

async function investigate(kind: Kind, schema: Schema, entry: Entry): Promise<Finding> {
  if (entry.action === 'create') return findCreated(kind, entry);
  const current = await readIfThere(kind, entry.resource);
  if (entry.action === 'delete') {
    return current && current.status.state !== 'deleting'
      ? { outcome: 'failed', detail: 'A later read found the resource still there.' }
      : { outcome: 'succeeded', detail: 'A later read found the resource deleted.' };
  }
  if (!current)
    return { outcome: 'unknown', detail: 'The resource was deleted before a read could settle it.' };
  return entry.action === 'update' ? findUpdated(schema, entry, current) : findStarted(kind, entry, current);
}

export const isNamed = ({ id, name }: Stored, wanted: string): boolean => id === wanted || name === wanted;

async function findCreated(kind: Kind, { resource, namesakes = [] }: Entry): Promise<Finding> {
  if (resource.name === '') return { outcome: 'unknown', detail: 'It has no name to look for.' };
  const listed = await kind.list(resource.parent);
  const match = listed.find((stored) => isNamed(stored, resource.name) && !namesakes.includes(stored.id));
  return match
    ? {
        outcome: 'succeeded',
        detail: 'A later read found the new resource.',
        found: await kind.read(match.parent, match.id),
      }
    : { outcome: 'failed', detail: 'A later read found no such resource.' };
}

function findUpdated(schema: Schema, entry: Entry, current: Stored): Finding {
  const before = entry.before?.document ?? {};
  const expected = entry.after?.document ?? {};
  const visible = unapplied(schema, { before, expected, actual: before });
  if (visible.length === 0)
    return { outcome: 'unknown', detail: 'A read cannot show whether these values changed.' };
  const missing = unapplied(schema, { before, expected, actual: current.document });
  if (missing.length >= visible.length)
    return { outcome: 'failed', detail: 'A later read found none of the changes.' };
  const except = missing.length > 0 ? `, except at ${joinPaths(missing)}` : '';
  return {
    outcome: 'succeeded',
    detail: `A later read found the changes in place${except}.`,
    found: current,
  };
}

async function findStarted(kind: Kind, entry: Entry, current: Stored): Promise<Finding> {
  const { operations = [] } = (await kind.activity?.(current)) ?? {};
  const started = operations.some(
    ({ action, startedAt = '' }) =>
      action === entry.action && Date.parse(startedAt) >= Date.parse(entry.at) - CLOCK_SLACK_MS,
  );
  return started
    ? { outcome: 'succeeded', detail: 'A later read found that it had started.' }
    : { outcome: 'unknown', detail: 'A later read found no trace of it.' };
}
