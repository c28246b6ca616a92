import type { Logger } from '#server/base/log.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import type { History } from '#server/state/history/history.ts';
import type { Changes } from '../changes/changes.ts';
import { changeEvent, historyEvent } from './events.ts';
import { FailureWatcher } from './failing.ts';
import { Notifier, type NotifierSources } from './notifier.ts';

/** Joins each source of events to the notifier. */
export function startNotifications(
  sources: NotifierSources & { estate: Estate; history: History; changes: Changes },
  log: Logger,
): { notifier: Notifier; close(): Promise<void> } {
  const { estate, history, changes } = sources;
  const notifier = new Notifier(sources, log);
  const failures = new FailureWatcher(sources, notifier, log);
  changes.onEvent((event) => notifier.publish(changeEvent(event)));
  history.onOutcome(async (entry) => {
    const event = historyEvent(entry, estate.clusters.of(entry.resource).cluster);
    if (event) await notifier.publish(event);
  });
  return {
    notifier,
    close() {
      failures.close();
      return notifier.close();
    },
  };
}
