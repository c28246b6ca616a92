import { addressPath, type Address } from '#core/address.ts';
import type { EventType } from '#server/base/config/notifications.ts';
import type { StoredEntry } from '#server/state/history/entry.ts';
import type { ChangeEvent } from '../changes/events.ts';

export interface NamedResource extends Address {
  name: string;
  cluster: string;
}

/** What a receiver is told. It names things and fields, and never holds a field's value. */
export type EventData =
  | { change: ChangeEvent['change']; actor: string | null; reason?: string }
  | {
      resource: NamedResource;
      actor: string | null;
      action: string;
      note?: string;
      paths: string[];
      pathCount: number;
    }
  | { resource: NamedResource; status: string };

export interface NotificationEvent {
  type: EventType;
  timestamp: string;
  /** `url` is its page, if the gateway knows its own address. */
  data: EventData & { url?: string };
}

/** Standard Webhooks asks for small bodies. */
const MOST_PATHS = 50;

/** A write that has landed, or a change made elsewhere. The writes of a change are told of with that change. */
export function historyEvent(entry: StoredEntry, cluster: string): NotificationEvent | undefined {
  const { resource, actor, action, note, changes, outcome, at } = entry;
  if (outcome !== 'succeeded' || entry.change) return undefined;
  const paths = changes.map(({ path }) => path).filter((path) => path !== '');
  return {
    type: actor === null ? 'resource.changed_elsewhere' : 'resource.saved',
    timestamp: at,
    data: {
      resource: { ...resource, cluster },
      actor,
      action,
      note,
      paths: paths.slice(0, MOST_PATHS),
      pathCount: paths.length,
    },
  };
}

export function changeEvent({ type, actor, reason, change }: ChangeEvent): NotificationEvent {
  return {
    type: `change.${type}`,
    timestamp: new Date().toISOString(),
    // The gateway's own reason can quote a provider, and so a secret that the gateway has never seen.
    data: { change, actor, reason: actor ? reason : undefined },
  };
}

export function pageOf(data: EventData, publicUrl: URL): string {
  const root = publicUrl.href.replace(/\/$/, '');
  if ('change' in data) return `${root}/changes/${encodeURIComponent(data.change.id)}`;
  return `${root}/resources/${addressPath(data.resource)}${'action' in data ? '?tab=history' : ''}`;
}
