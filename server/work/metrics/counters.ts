import { Counter, Histogram, type Registry } from 'prom-client';
import { Outcome } from '#core/api/history.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import type { Changes } from '../changes/changes.ts';
import type { Writer } from '../writes/writer.ts';

export interface AnsweredRequest {
  method: string;
  /** The pattern that matched, never the path. */
  route: string;
  status: number;
  seconds: number;
}

export interface EventSources {
  connections: Connections;
  writer: Writer;
  changes: Changes;
}

const BUCKETS = [0.01, 0.05, 0.25, 1, 2.5, 10, 30];
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'OPTIONS'];
const EDITS = ['create', 'update', 'delete'];
const CHANGE_OUTCOMES = ['applied', 'stopped', 'rejected'];

export function countRequests(registry: Registry): (request: AnsweredRequest) => void {
  const requests = new Counter({
    name: 'fleetform_http_requests_total',
    help: 'Requests that the gateway has answered.',
    labelNames: ['method', 'route', 'status'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'fleetform_http_request_duration_seconds',
    help: 'Time until an answer begins.',
    labelNames: ['method', 'route'],
    buckets: BUCKETS,
    registers: [registry],
  });
  return ({ method, route, status, seconds }) => {
    const labels = { method: METHODS.includes(method) ? method : 'other', route };
    requests.inc({ ...labels, status });
    durations.observe(labels, seconds);
  };
}

export function countWork(registry: Registry, { connections, writer, changes }: EventSources): void {
  countProviderCalls(registry, connections);
  countWrites(registry, writer);
  countChanges(registry, changes);
}

function countProviderCalls(registry: Registry, connections: Connections): void {
  const calls = new Counter({
    name: 'fleetform_provider_calls_total',
    help: 'Calls to providers, with retries and without Kubernetes watches.',
    labelNames: ['connection', 'provider'],
    registers: [registry],
  });
  const errors = new Counter({
    name: 'fleetform_provider_errors_total',
    help: 'Calls to providers that failed or were refused.',
    labelNames: ['connection', 'provider', 'failure'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'fleetform_provider_call_duration_seconds',
    help: 'Time that a call to a provider takes.',
    labelNames: ['provider'],
    buckets: BUCKETS,
    registers: [registry],
  });
  connections.onCall(({ id: connection, provider: { id: provider } }, { seconds, failure }) => {
    calls.inc({ connection, provider });
    if (failure) errors.inc({ connection, provider, failure });
    durations.observe({ provider }, seconds);
  });
}

function countWrites(registry: Registry, writer: Writer): void {
  const writes = new Counter({
    name: 'fleetform_writes_total',
    help: 'Writes, by their outcome when they ended.',
    labelNames: ['type', 'outcome'],
    registers: [registry],
  });
  // Prometheus sees no increase in a series that begins at 1.
  for (const type of [...EDITS, 'action'])
    for (const outcome of Outcome.exclude(['pending']).options) writes.inc({ type, outcome }, 0);
  // An action's name is whatever the caller sent.
  writer.onOutcome(async ({ entry: { action, outcome } }) =>
    writes.inc({ type: EDITS.includes(action) ? action : 'action', outcome }),
  );
}

function countChanges(registry: Registry, changes: Changes): void {
  const proposals = new Counter({
    name: 'fleetform_change_proposals_total',
    help: 'Changes that were proposed.',
    registers: [registry],
  });
  const ended = new Counter({
    name: 'fleetform_changes_total',
    help: 'Changes that ended. One that is stopped and resumed ends again.',
    labelNames: ['outcome'],
    registers: [registry],
  });
  for (const outcome of CHANGE_OUTCOMES) ended.inc({ outcome }, 0);
  changes.onEvent(async ({ type }) => {
    if (type === 'proposed') proposals.inc();
    else if (CHANGE_OUTCOMES.includes(type)) ended.inc({ outcome: type });
  });
}
