import { useEffect, useEffectEvent } from 'react';
import { segments } from '#core/address.ts';
import type { StoredChange } from '#core/api/changes.ts';
import { usePlannedChange, type Progress } from '#src/api/changes.ts';
import { useRead, useRefreshAll } from '#src/api/queries.ts';

const APPLYING_INTERVAL = 1000;
const RESTING_INTERVAL = 5000;

export interface LiveChange {
  /** The plans and digest that were read, with the newest states. */
  change: StoredChange | undefined;
  error: unknown;
  /** The latest poll failed, so the states may be old. */
  isBehind: boolean;
  planning: boolean;
  progress: Progress | undefined;
  /** Someone has found other plans since these were read. */
  isOutdated: boolean;
  replan: () => void;
}

function withStates(planned: StoredChange, latest: StoredChange): StoredChange {
  const items = latest.items.map((item, index) => {
    const { plan, acceptedPlan } = planned.items[index] ?? {};
    return { ...item, plan, acceptedPlan: item.state === 'stale' ? acceptedPlan : undefined };
  });
  return { ...latest, items, digest: planned.digest, plannedAt: planned.plannedAt };
}

/** A change that is planned once and then polled without plans, which asks no provider. */
export function useLiveChange(id: string): LiveChange {
  const path = `changes/${segments(id)}` as const;
  const refreshAll = useRefreshAll();
  const { query: planned, progress } = usePlannedChange(path);
  const polled = useRead(
    path,
    { plans: false },
    {
      enabled: planned.data !== undefined,
      gcTime: 0,
      refetchInterval: ({ state }) =>
        [state.data?.state, planned.data?.state].includes('applying') ? APPLYING_INTERVAL : RESTING_INTERVAL,
    },
  );
  const latest = polled.dataUpdatedAt > planned.dataUpdatedAt ? polled.data : undefined;
  const replan = (): void => void planned.refetch();

  // It has stopped running, or someone has approved or rejected it.
  const hasMoved =
    latest !== undefined && latest.state !== planned.data?.state && latest.state !== 'applying';
  const catchUp = useEffectEvent(() => {
    replan();
    void refreshAll();
  });
  useEffect(() => (hasMoved ? catchUp() : undefined), [hasMoved]);

  return {
    change: planned.data && latest ? withStates(planned.data, latest) : planned.data,
    error: planned.error,
    isBehind: polled.isError,
    planning: planned.isFetching,
    progress,
    isOutdated:
      latest !== undefined &&
      !hasMoved &&
      latest.state !== 'applying' &&
      latest.digest !== planned.data?.digest,
    replan,
  };
}
