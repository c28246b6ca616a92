import type { Address } from '#core/address.ts';
import type { CostForecast } from '#core/api/machines.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { forecastCost } from '../costs/forecast.ts';
import type { ChangeRequest } from '../writes/request.ts';
import type { Review } from '../writes/review.ts';
import type { ChangeSources } from './sources.ts';

/** Asked for together, a cluster's resources share one call. One by one, they would use up the provider's allowance. */
export async function readNodesOf(
  { connections, estate, usages }: Pick<ChangeSources, 'connections' | 'estate' | 'usages'>,
  items: { address: Address }[],
): Promise<void> {
  const addresses = items
    .map(({ address }) => address)
    .filter(({ connection }) => connections.has(connection));
  await estate.look([...new Set(addresses.map(({ connection }) => connection))]);
  await usages.of(addresses.flatMap((address) => estate.indexed(address) ?? []));
}

/** Only for a stored resource that chooses machines. A class lists its pools' nodes, and would count them twice. */
export async function costOf(
  sources: Pick<ChangeSources, 'catalog' | 'connections' | 'estate' | 'usages'>,
  request: ChangeRequest,
  { plan, current, intended }: Review,
): Promise<CostForecast | undefined> {
  if (request.type === 'create' || request.type === 'action' || !current || plan.request === null)
    return undefined;
  const kind = await sources.connections.kind(request.target);
  if (!kind.machines) return undefined;
  const { schema } = await kind.describe();
  return forecastCost(
    sources,
    request.target,
    visibleDocument(schema, current.document),
    intended && visibleDocument(schema, intended),
  );
}
