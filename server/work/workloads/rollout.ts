import type { Address } from '#core/address.ts';
import type { Rollout, RolloutNode } from '#core/api/workloads.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { holdsUnder } from './holds.ts';
import type { PoolSources } from './other-pools.ts';
import { answerOrReason, readRunning, reasonOf } from './running.ts';

async function withHolds(sources: PoolSources, address: Address, items: RolloutNode[]): Promise<Rollout> {
  const drifted = items.filter(({ state }) => state === 'drifted' || state === 'replacing');
  if (drifted.length === 0) return { items, notChecked: [] };
  const running = await readRunning(sources.pools.clustersOf(address), address.connection, []);
  const holds = await holdsUnder(sources, running, new Set(drifted.map(({ name }) => name)));
  return {
    items: items.map((node) => {
      const reason = holds.get(node.name);
      return reason === undefined ? node : { ...node, state: 'held', reason };
    }),
    notChecked: running.gaps,
  };
}

/** Each node's place in the rollout, with what holds it. */
export async function readRollout(
  sources: PoolSources,
  address: Address,
  kind: Kind,
  current: Stored,
): Promise<Rollout> {
  const items = (await kind.rollout?.(current).catch(reasonOf)) ?? [];
  if (typeof items === 'string') return { items: [], unavailable: items, notChecked: [] };
  const held = await answerOrReason(withHolds(sources, address, items));
  return typeof held === 'string' ? { items, notChecked: [`What holds them. ${held}`] } : held;
}
