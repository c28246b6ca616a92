import type { KindSummary } from '#core/api/kinds.ts';
import type { Status } from '#core/api/resources.ts';
import { diff } from '#core/diff.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, type Json, type JsonObject } from '#core/json.ts';
import { childPointer, getAt, setAt, type Pointer } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { fact } from '../kit/facts.ts';
import type { Kind, Stored } from '../provider.ts';
import type { Client } from './client.ts';
import { denialsOf, noticesOf, type Cluster } from './cluster.ts';
import { description, parentsOf } from './common.ts';
import { clusterNodes } from './nodes.ts';
import { autoscalerSchema, EVICTOR } from './schema/autoscaler.ts';
import { policiesDocument, POLICY_STATUSES, withoutPaths } from './wire.ts';

const POLICIES = 'policies';

const ALWAYS_THERE = 'Every cluster has one set of policies. Edit that one.';
const UNDELETABLE = 'CAST AI does not let the policies be deleted. Turn autoscaling off instead.';

export const autoscalerSummary: KindSummary = {
  id: 'autoscaler',
  title: 'Autoscaler',
  pluralTitle: 'Autoscalers',
  description: 'When CAST AI adds nodes to a cluster, and when it drains and deletes them.',
  parentTitle: 'Cluster',
  createDenied: ALWAYS_THERE,
};

export function autoscalerKind(client: Client): Kind {
  async function read(parent: string): Promise<Stored> {
    const [cluster, policies] = await Promise.all([client.cluster(parent), client.policies(parent)]);
    return toStored(policies, cluster);
  }

  return {
    summary: autoscalerSummary,
    parents: () => parentsOf(client),
    list: async (parent) => [await read(parent)],

    async describe(parent) {
      const general = description(
        autoscalerSchema,
        parent === undefined ? undefined : await client.cluster(parent),
      );
      return { ...general, denied: { ...general.denied, create: ALWAYS_THERE, delete: UNDELETABLE } };
    },

    async read(parent, id) {
      if (id === POLICIES) return read(parent);
      throw new ProviderError('not-found', `A cluster's autoscaler has the id "${POLICIES}".`);
    },

    nodeSource: () => 'cluster-list',
    nodes: async ({ parent, document }) => ({
      ...(await clusterNodes(client, parent)),
      vcpuLimit: cpuLimitOf(document),
    }),

    async prepareUpdate({ parent, document: before }, document) {
      // The document lacks the version and the deprecated mirrors, which have to go back as they are.
      let body = withoutPaths(await client.policies(parent), POLICY_STATUSES);
      const issues: Issue[] = [];
      for (const { path, before: was, after } of diff(autoscalerSchema, before, document)) {
        if (after !== undefined) body = setAt(body, path, after);
        for (const [leaf, value] of after === undefined ? leavesOf(was, path) : []) {
          body = setAt(body, leaf, typeof value === 'boolean' ? false : undefined);
          if (typeof value !== 'boolean') issues.push({ path: leaf, message: MAY_STAY, severity: 'warning' });
        }
      }
      const request = client.request('PUT', parent, [POLICIES], body);
      return { request, issues, send: () => client.send(request).then(() => undefined) };
    },

    prepareCreate: () => Promise.reject(new ProviderError('conflict', ALWAYS_THERE)),
    prepareDelete: () => Promise.reject(new ProviderError('conflict', UNDELETABLE)),
  };
}

const MAY_STAY = 'CAST AI may keep the old value of a field that is left out. Give a value to be sure.';

function leavesOf(value: Json | undefined, path: Pointer): [Pointer, Json | undefined][] {
  if (!isObject(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, child]) => leavesOf(child, childPointer(path, key)));
}

function cpuLimitOf(document: JsonObject): number | undefined {
  const cores = getAt(document, '/clusterLimits/cpu/maxCores');
  return getAt(document, '/clusterLimits/enabled') === true && typeof cores === 'number' ? cores : undefined;
}

function evictorMode(document: JsonObject): string {
  const isOn = (key: string): boolean => getAt(document, `${EVICTOR}/${key}`) === true;
  if (!isOn('enabled')) return 'Off';
  if (isOn('dryRun')) return 'Dry run';
  return isOn('aggressiveMode') ? 'Aggressive' : 'On';
}

function statusOf(policies: JsonObject): Status {
  const details = POLICY_STATUSES.reduce<JsonObject>(
    (found, path) => (getAt(policies, path) ? setAt(found, path, getAt(policies, path)) : found),
    {},
  );
  if (policies.enabled === true) return { state: 'ready', label: 'Enabled', details };
  return { state: 'unknown', label: 'Disabled', message: 'CAST AI adds and deletes no nodes.', details };
}

function toStored(policies: JsonObject, cluster: Cluster): Stored {
  const document = policiesDocument(policies);
  return {
    parent: cluster.id,
    id: POLICIES,
    name: 'autoscaler',
    document,
    status: statusOf(policies),
    facts: [
      ...fact('Evictor', evictorMode(document)),
      ...fact('CPU limit', cpuLimitOf(document), { unit: 'vCPU' }),
    ],
    notices: noticesOf(cluster),
    denied: { ...denialsOf(cluster), create: ALWAYS_THERE, delete: UNDELETABLE },
  };
}
