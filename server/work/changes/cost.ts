import type { Address } from '#core/address.ts';
import type { CostForecast } from '#core/api/machines.ts';
import type { Plan } from '#core/api/writes.ts';
import { agreeAt, watchReads } from '#core/machines/reads.ts';
import { compare } from '#core/machines/report.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { isUnexpected } from '#server/base/gateway-error.ts';
import { redactError } from '#server/base/redaction/values.ts';
import { forecastCost } from '../costs/forecast.ts';
import { matchMachines } from '../reads/machines.ts';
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

/** The comparison that the form's review shows, so that an approver sees it too. None if the write cannot alter it. */
export async function comparedMachines(
  sources: Pick<ChangeSources, 'catalog' | 'connections'>,
  { type, target }: ChangeRequest,
  { plan, current, intended }: Review,
): Promise<Pick<Plan, 'machines' | 'machinesNotCompared'>> {
  if (type === 'action' || !intended || plan.request === null) return {};
  const kind = await sources.connections.kind(target);
  if (!kind.machines) return {};
  const { schema } = await kind.describe();
  const draft = visibleDocument(schema, intended);
  const base = current && visibleDocument(schema, current.document);
  try {
    if (base) {
      // Matching is the dear part of a large change, and most edits are to other fields.
      const watched = watchReads(base);
      await kind.machines(target.parent, watched.document);
      if (agreeAt(watched.reads(), base, draft)) return {};
    }
    const before = base && (await matchMachines(sources, target, base));
    const after = await matchMachines(sources, target, draft);
    return { machines: compare(before, after) };
  } catch (error) {
    if (isUnexpected(error)) throw error;
    return { machinesNotCompared: redactError(error, sources.connections.credentials()).message };
  }
}
