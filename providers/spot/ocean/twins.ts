// Two Ocean clusters that stand for one real cluster would both scale it.
import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { ProviderError } from '../../kit/errors.ts';
import type { SpotClient } from '../client.ts';
import { textAt } from '../wire.ts';
import type { Flavour } from './flavour.ts';
import { FLAVOURS } from './flavours.ts';

const hasController = ({ cluster }: Flavour): boolean =>
  cluster.schema.properties?.controllerClusterId !== undefined;

/** For a create. Spot does not say that it refuses one, so this only warns. The other may be outside the caller's scopes, and is not named. */
export async function twinWarnings(
  client: SpotClient,
  flavour: Flavour,
  document: JsonObject,
): Promise<Issue[]> {
  // A controller's identifier holds across the account's clouds, and an ECS cluster's name in its region.
  const { path, within, rivals, what } = hasController(flavour)
    ? { path: '/controllerClusterId', within: [], rivals: FLAVOURS.filter(hasController), what: 'identifier' }
    : { path: '/clusterName', within: ['/region'], rivals: [flavour], what: 'ECS cluster' };
  if (textAt(document, path) === undefined) return [];
  const isTwin = (other: JsonObject): boolean =>
    [path, ...within].every((key) => textAt(other, key) === textAt(document, key));
  const warning = (message: string): Issue[] => [{ path, message, severity: 'warning' }];

  const lists = await Promise.all(
    rivals.map(({ base }) =>
      client.list([...base, 'cluster']).catch((error: unknown) => {
        if (error instanceof ProviderError) return undefined;
        throw error;
      }),
    ),
  );
  if (lists.some((clusters) => clusters?.some(isTwin)))
    return warning(
      `Another Ocean cluster of this account has the same ${what}. Both would manage the same nodes.`,
    );
  return lists.includes(undefined)
    ? warning(`Not all of the account's clusters could be read, so another may have the same ${what}.`)
    : [];
}
