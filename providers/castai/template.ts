import type { KindSummary } from '#core/api/kinds.ts';
import type { Fact } from '#core/api/resources.ts';
import type { Issue } from '#core/issue.ts';
import { omit, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { fact, strings, textOf } from '../kit/facts.ts';
import { refusalAt } from '../kit/refusals.ts';
import type { Kind, Stored } from '../provider.ts';
import type { Client } from './client.ts';
import { cloudOf, denialsOf, noticesOf, type Cluster } from './cluster.ts';
import { description, orNothing, parentsOf } from './common.ts';
import { machinesOf } from './machines.ts';
import { templateNodes } from './nodes.ts';
import { templateOffer } from './offer.ts';
import { templateSchema, templateSchemaFor } from './schema/template.ts';
import type { ListedTemplate } from './shapes.ts';
import { templateDocument, withClearings } from './wire.ts';

const COLLECTION = 'node-templates';
export const DEFAULT_TEMPLATE = 'default-by-castai';

export const templateSummary: KindSummary = {
  id: 'node-template',
  title: 'Node template',
  pluralTitle: 'Node templates',
  description: 'Which machines the autoscaler may buy, and the labels and taints that they get.',
  parentTitle: 'Cluster',
};

const turnsOff: Issue = {
  path: '/isEnabled',
  message: 'Clearing this turns the template off.',
  severity: 'warning',
};

export function templateKind(client: Client): Kind {
  async function list(parent: string): Promise<Stored[]> {
    const [cluster, all] = await Promise.all([
      client.cluster(parent),
      client.templates(parent, { stats: true }),
    ]);
    return all.map((listed) => toStored(listed, cluster));
  }

  return {
    summary: templateSummary,
    parents: () => parentsOf(client),
    list,
    machines: machinesOf(client),
    offer: async (_cluster, document, stored) => templateOffer(document, stored),

    async describe(parent) {
      if (parent === undefined) return description(templateSchema);
      const [cluster, configurations] = await Promise.all([
        client.cluster(parent),
        client.configurations(parent).catch(orNothing),
      ]);
      const zones = (cluster.zones ?? []).flatMap(({ name }) => name || []);
      return description(templateSchemaFor({ cloud: cloudOf(cluster), zones, configurations }), cluster);
    },

    async read(parent, name) {
      const found = (await list(parent)).find(({ id }) => id === name);
      if (found) return found;
      throw new ProviderError('not-found', `This cluster has no node template named "${name}".`);
    },

    async nodes(current) {
      const nodes = await templateNodes(client, current);
      const vcpuLimit = cpuLimitOf(current.document);
      return vcpuLimit === undefined ? nodes : { ...nodes, vcpuLimit };
    },

    async prepareCreate(parent, document) {
      const id = textOf(document.name) ?? '';
      // A duplicate of the default template is an ordinary one.
      const body = {
        ...templateDocument(document),
        ...(document.isDefault === true && { isDefault: false }),
      };
      const request = client.request('POST', parent, [COLLECTION], body);
      const issues = nameIssues(id, await client.templates(parent));
      return { request, issues, send: () => client.send(request).then(() => ({ id })) };
    },

    async prepareUpdate({ parent, id, document: before }, document) {
      const body = {
        ...omit(withClearings(before, templateDocument(document)), ['name']),
        ...(id === DEFAULT_TEMPLATE && { isDefault: true }),
      };
      const request = client.request('PUT', parent, [COLLECTION, id], body);
      const issues = before.isEnabled === true && document.isEnabled === undefined ? [turnsOff] : [];
      return { request, issues, send: () => client.send(request).then(() => undefined) };
    },

    async prepareDelete({ parent, id }) {
      const request = client.request('DELETE', parent, [COLLECTION, id]);
      return {
        request,
        effect: {
          impact: 'unknown',
          note: 'Pods that ask for this template get no new nodes. CAST AI does not say what becomes of its running ones.',
        },
        send: () => client.send(request).then(() => ({ pending: false })),
      };
    },
  };
}

function nameIssues(name: string, existing: ListedTemplate[]): Issue[] {
  const refused = (message: string) => [refusalAt('/name', message)];
  if (name === DEFAULT_TEMPLATE)
    return refused('CAST AI keeps this name for the template that it creates itself.');
  if (/^\.\.?$/.test(name)) return refused('A template with this name could never be changed or deleted.');
  const taken = existing.some(({ template }) => template.name === name);
  return taken ? refused(`This cluster already has a node template named "${name}".`) : [];
}

function cpuLimitOf(document: JsonObject): number | undefined {
  const limits = getAt(document, '/constraints/resourceLimits');
  const cores = getAt(limits, '/cpuLimitMaxCores');
  return getAt(limits, '/cpuLimitEnabled') === true && typeof cores === 'number' ? cores : undefined;
}

function toStored({ template, stats }: ListedTemplate, cluster: Cluster): Stored {
  const document = templateDocument(template);
  const details = { ...stats, version: template.version ?? null };
  const configuration = textOf(template.configurationId);
  const undeletable = 'CAST AI does not let its default template be deleted. Turn it off instead.';
  return {
    parent: cluster.id,
    id: template.name,
    name: template.name,
    document,
    status:
      template.isEnabled === false
        ? { state: 'unknown', label: 'Disabled', message: 'The autoscaler buys no nodes from it.', details }
        : { state: 'ready', label: 'Enabled', details },
    facts: factsOf(document, textOf(template.configurationName), stats),
    uses: configuration ? [{ kind: 'node-configuration', id: configuration }] : [],
    notices: noticesOf(cluster),
    denied: { ...(template.name === DEFAULT_TEMPLATE && { delete: undeletable }), ...denialsOf(cluster) },
  };
}

function factsOf(
  document: JsonObject,
  configuration: string | undefined,
  stats: ListedTemplate['stats'],
): Fact[] {
  const constraint = (path: string) => getAt(document, `/constraints/${path}`);
  const spot = constraint('spot') === true;
  const families = strings(constraint('instanceFamilies/include'));
  const nodes = stats && Object.values(stats).reduce((sum, count) => sum + count, 0);
  return [
    ...fact('Nodes', nodes),
    ...fact('Capacity', [
      ...(!spot || constraint('onDemand') === true ? ['on-demand'] : []),
      ...(spot ? ['spot'] : []),
    ]),
    ...fact('Families', families.length > 0 ? families : 'Any'),
    ...fact('Configuration', configuration, { minor: true, kind: 'node-configuration' }),
    ...fact('Architectures', constraint('architectures'), { minor: true }),
    ...fact('CPU limit', cpuLimitOf(document), { unit: 'vCPU', minor: true }),
  ];
}
