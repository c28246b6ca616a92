import type { Connections } from '../connections/connections.ts';
import type { Estate } from '../estate/estate.ts';
import type { Locks } from '#server/base/store/locks.ts';
import type { History } from './history.ts';

/** What it takes to compare history with a provider. */
export interface HistorySources {
  history: History;
  connections: Connections;
  estate: Estate;
  locks: Locks;
}
