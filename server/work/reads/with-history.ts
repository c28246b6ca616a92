import type { Notice, Resource } from '#core/api/resources.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { History } from '#server/state/history/history.ts';
import { secretWrites } from '#server/state/history/secret-writes.ts';
import { unsettledWrites } from '#server/state/history/unsettled.ts';

/** Adds what only history knows of a resource. If history cannot be read, a notice says so. */
export async function withHistory<Shown extends Redacted<Resource>>(
  history: History,
  schema: Schema,
  resource: Shown,
): Promise<Shown> {
  const [{ notices }, writes, last] = await Promise.all([
    unsettledWrites(history, resource),
    secretWrites(history, schema, resource).catch(() => undefined),
    history.lastKnown(resource).catch(() => undefined),
  ]);
  const overwritten: Notice[] = last?.overwrites
    ? [{ severity: 'warning', title: 'A save was overwritten', message: last.detail ?? '' }]
    : [];
  return {
    ...resource,
    secretVersions: writes && Object.fromEntries([...writes].map(([path, { id }]) => [path, id])),
    notices: [...overwritten, ...notices, ...resource.notices],
  };
}
