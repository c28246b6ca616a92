import { isDeepStrictEqual } from 'node:util';
import { withoutRestart } from '#server/base/config/restart.ts';
import type { Config, ConnectionConfig } from '#server/base/config/schema.ts';
import { blamingConfig } from '#server/base/errors.ts';
import type { Logger } from '#server/base/log.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { OpenConnection } from '#server/state/connections/connections.ts';
import { placeInConfig, openConnection } from '#server/state/connections/open.ts';
import type { ReadSources } from './read-sources.ts';

export interface ReloadSources extends ReadSources {
  /** The one object that every part of the gateway reads. A reload replaces its sections. */
  config: Config;
  dataDirectory: string;
  log: Logger;
}

/** Labels and `readOnly` are not the adapter's, so they change without a new one. */
function servesStill(open: OpenConnection, wanted: ConnectionConfig): boolean {
  return (
    open.provider === wanted.provider &&
    open.sandbox === wanted.sandbox &&
    isDeepStrictEqual(open.settings, wanted.settings) &&
    !open.adapter.hasMoved?.()
  );
}

/** Opens every new or changed connection, or none. */
function openChanged(
  { connections, dataDirectory }: ReloadSources,
  next: Config,
): Map<string, OpenConnection> {
  const opened = new Map<string, OpenConnection>();
  try {
    for (const wanted of next.connections) {
      const open = connections.find(wanted.id);
      if (open && blamingConfig(placeInConfig(next, wanted), () => servesStill(open, wanted))) continue;
      opened.set(wanted.id, openConnection(next, wanted, dataDirectory));
    }
    return opened;
  } catch (error) {
    for (const { adapter } of opened.values()) adapter.close?.();
    throw error;
  }
}

/**
 * Puts a new configuration in force, or throws a `ConfigError` and changes nothing. All of it applies at once, except
 * that a connection is closed only when its writes under way have ended. Await one reload before starting the next.
 */
export async function reload(sources: ReloadSources, wanted: Config): Promise<void> {
  const { config, connections, estate, log } = sources;
  const { config: next, needsRestart } = withoutRestart(config, wanted);
  const opened = openChanged(sources, next);
  const ids = next.connections.map(({ id }) => id);
  const added = [...opened.keys()].filter((id) => !connections.has(id));
  const changed = [...opened.keys()].filter((id) => connections.has(id));
  const removed = connections.all.map(({ id }) => id).filter((id) => !ids.includes(id));

  // A section that is optional, and now left out, must not linger.
  for (const section of Object.keys(config)) Reflect.deleteProperty(config, section);
  Object.assign(config, next);
  estate.clusters.configure(next.clusters);
  for (const { id, labels, readOnly } of next.connections) {
    const open = connections.find(id);
    if (open) Object.assign(open, { labels, readOnly });
  }
  await Promise.all(
    [...added, ...changed, ...removed].map((id) =>
      connections.replace(id, opened.get(id), () => estate.restart(id)),
    ),
  );
  connections.sort(ids);

  log.info(holdsNoSecret({ added, changed, removed }), 'Reloaded the configuration');
  if (needsRestart.length > 0)
    log.warn(
      holdsNoSecret({ needsRestart }),
      holdsNoSecret(`The changes to ${needsRestart.join(', ')} need a restart. The old values stay in force`),
    );
}
