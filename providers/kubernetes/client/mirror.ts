import { setTimeout as sleep } from 'node:timers/promises';
import { textAt } from '../../kit/read.ts';
import type { Api } from './api.ts';
import { AS_TABLE, listRows, rowsOf, WITH_OBJECTS, type Listing, type Row } from './table.ts';
import { HEALTHY_MS, watch } from './watch.ts';

/** A list that a watch keeps current. */
export interface Mirror {
  /** Undefined while no watch is open, when only the server can say. */
  rows(): Row[] | undefined;
  stop(): void;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;

const keyOf = ({ object }: Row): string =>
  `${textAt(object, '/metadata/namespace')}/${textAt(object, '/metadata/name')}`;

/**
 * Lists, then watches from the list's version, and starts over whenever the watch ends. That one answer fits an
 * expired version (410), a dropped connection and a changed CRD, whose columns and defaults may now differ.
 */
export function mirror(api: Api, path: string[], onChange: () => void): Mirror {
  const stopped = new AbortController();
  let live: Map<string, Row> | undefined;

  async function follow(listing: Listing): Promise<void> {
    const rows = new Map(listing.rows.map((row) => [keyOf(row), row]));
    await watch(api, path, {
      query: { ...WITH_OBJECTS, resourceVersion: listing.resourceVersion },
      accept: AS_TABLE,
      signal: stopped.signal,
      onOpen() {
        live = rows;
        onChange();
      },
      onEvent({ type, object }) {
        if (type === 'BOOKMARK') return;
        for (const row of rowsOf(object, listing.columns)) {
          if (type === 'DELETED') rows.delete(keyOf(row));
          else rows.set(keyOf(row), row);
        }
        onChange();
      },
    }).finally(() => (live = undefined));
  }

  async function run(): Promise<void> {
    let pause = FIRST_PAUSE_MS;
    let wasFailing = false;
    while (!stopped.signal.aborted) {
      const began = performance.now();
      const failing = await listRows(api, path)
        .then(follow)
        .then(
          () => false,
          () => true,
        );
      // The caller now lists for itself, and so meets the failure and its cause.
      if (failing && !wasFailing && !stopped.signal.aborted) onChange();
      wasFailing = failing;
      pause = performance.now() - began > HEALTHY_MS ? FIRST_PAUSE_MS : Math.min(pause * 2, LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { ref: false });
    }
  }

  void run();
  return { rows: () => live && [...live.values()], stop: () => stopped.abort() };
}
