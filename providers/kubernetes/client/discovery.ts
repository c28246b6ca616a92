import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { checkedAgainstList } from '../../kit/absence.ts';
import { isFailure, ProviderError } from '../../kit/errors.ts';
import { listAt, textAt } from '../../kit/read.ts';
import { notFromKubernetes, type Api } from './api.ts';
import { cached } from '../../kit/cached.ts';

/** A kind as the cluster serves it. */
export interface ResourceType {
  group: string;
  version: string;
  plural: string;
  kind: string;
  namespaced: boolean;
}

export interface Wanted {
  /** `<plural>.<group>`. */
  id: string;
  /** Taken if it is served; otherwise the cluster's preference decides. */
  version?: string;
}

export const idOf = ({ plural, group }: ResourceType): string => `${plural}.${group}`;

export const apiVersionOf = ({ group, version }: ResourceType): string => `${group}/${version}`;

/** The path of a type's objects in one namespace, or in all. */
export function pathOf({ group, version, plural }: ResourceType, namespace?: string): string[] {
  return ['apis', group, version, ...(namespace === undefined ? [] : ['namespaces', namespace]), plural];
}

async function groupsOf(api: Api): Promise<Json[]> {
  const { groups } = await api.get(['apis']);
  if (Array.isArray(groups)) return groups;
  throw new ProviderError('bad-reply', `${api.transport.server} does not answer as a Kubernetes API server.`);
}

async function resourcesIn(api: Api, groupVersion: string): Promise<JsonObject[]> {
  const path = ['apis', ...groupVersion.split('/')];
  const isListed = async (): Promise<boolean> =>
    (await groupsOf(api))
      .flatMap((group) => listAt(group, '/versions'))
      .some((version) => textAt(version, '/groupVersion') === groupVersion);
  try {
    // The server's answer for a group that has just gone is a plain-text 404, like many a proxy's.
    const { resources } = await checkedAgainstList(api.get(path), isListed, `${groupVersion} is not served.`);
    if (Array.isArray(resources)) return resources.filter(isObject);
    throw notFromKubernetes(path);
  } catch (error) {
    if (isFailure(error, 'not-found')) return [];
    throw error;
  }
}

/** Those of the wanted kinds that the cluster serves. */
export async function discover(api: Api, wanted: Wanted[]): Promise<ResourceType[]> {
  const groups = await groupsOf(api);
  const resourcesOf = cached(Infinity, (groupVersion) => resourcesIn(api, groupVersion));

  const find = async ({ id, version: liked }: Wanted): Promise<ResourceType[]> => {
    const [plural = '', ...domain] = id.split('.');
    const group = domain.join('.');
    const entry = groups.find((candidate) => textAt(candidate, '/name') === group);
    const served = listAt(entry, '/versions').flatMap((version) => textAt(version, '/version') ?? []);
    // A group's preferred version need not serve each of its kinds.
    for (const version of new Set([liked, textAt(entry, '/preferredVersion/version'), ...served])) {
      if (version === undefined || !served.includes(version)) continue;
      const resource = (await resourcesOf(`${group}/${version}`)).find(({ name }) => name === plural);
      const kind = textAt(resource, '/kind');
      if (kind) return [{ group, version, plural, kind, namespaced: resource?.namespaced === true }];
    }
    return [];
  };
  return (await Promise.all(wanted.map(find))).flat();
}
