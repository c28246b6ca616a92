import type { Action, KindSummary } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { equal, omit, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { fact, labelOf, strings, textOf } from '../kit/facts.ts';
import { refusalAt } from '../kit/refusals.ts';
import type { Kind, Stored } from '../provider.ts';
import type { Client } from './client.ts';
import { denialsOf, noticesOf, platformOf, PLATFORMS, platforms, type Cluster } from './cluster.ts';
import { description, orNothing, parentsOf } from './common.ts';
import { configurationNodes } from './nodes.ts';
import { configurationSchema, configurationSchemaFor } from './schema/configuration.ts';
import type { Configuration, ListedTemplate } from './shapes.ts';
import { configurationDocument } from './wire.ts';

const COLLECTION = 'node-configurations';
const inWords = new Intl.ListFormat('en-GB');

export const configurationSummary: KindSummary = {
  id: 'node-configuration',
  title: 'Node configuration',
  pluralTitle: 'Node configurations',
  description: 'How a new machine is set up: its network, disk, image and init script.',
  parentTitle: 'Cluster',
};

const makeDefault: Action = {
  name: 'make-default',
  title: 'Make default',
  effect:
    'New nodes whose template names no configuration will use this one. The current default becomes an ordinary configuration.',
  impact: 'new-nodes',
};

const isDefault = ({ status }: Stored): boolean => status.details?.default === true;

export function configurationKind(client: Client): Kind {
  const surroundings = (parent: string) => Promise.all([client.cluster(parent), client.templates(parent)]);

  return {
    summary: configurationSummary,
    parents: () => parentsOf(client),

    async describe(parent) {
      if (parent === undefined) return { ...description(configurationSchema), actions: [makeDefault] };
      const cluster = await client.cluster(parent);
      const platform = platformOf(cluster);
      const [suggestions, podFormulas] = await Promise.all([
        client.suggestions(parent).catch(orNothing),
        platform === 'eks' ? client.podFormulas().catch(orNothing) : undefined,
      ]);
      const schema = configurationSchemaFor({ platform, suggestions, podFormulas });
      return { ...description(schema, cluster), actions: [makeDefault] };
    },

    async list(parent) {
      const [all, around] = await Promise.all([client.configurations(parent), surroundings(parent)]);
      return all.map((configuration) => toStored(configuration, ...around));
    },

    async read(parent, id) {
      const [configuration, around] = await Promise.all([
        client.configuration(parent, id),
        surroundings(parent),
      ]);
      return toStored(configuration, ...around);
    },

    ...configurationNodes(client),

    async prepareCreate(parent, document) {
      const [cluster, existing] = await Promise.all([client.cluster(parent), client.configurations(parent)]);
      const name = textOf(document.name) ?? '';
      const taken = `"${name}" is taken in this cluster, and CAST AI could overwrite that configuration.`;
      const request = client.request('POST', parent, [COLLECTION], configurationDocument(document));
      return {
        request,
        issues: [
          ...(existing.some((other) => other.name === name) ? [refusalAt('/name', taken)] : []),
          ...misfits(cluster, {}, document),
        ],
        async send() {
          const id = textOf(getAt((await client.send(request)).json, '/id'));
          if (id !== undefined) return { id };
          throw new ProviderError('bad-reply', "CAST AI's answer does not name the new configuration.", {
            outcomeUnknown: true,
          });
        },
      };
    },

    async prepareUpdate(current, document) {
      const body = omit(configurationDocument(document), ['name']);
      const request = client.request('POST', current.parent, [COLLECTION, current.id], body);
      const issues = misfits(await client.cluster(current.parent), current.document, document);
      return { request, issues, send: () => client.send(request).then(() => undefined) };
    },

    async prepareDelete({ parent, id }) {
      const request = client.request('DELETE', parent, [COLLECTION, id]);
      return {
        request,
        effect: { impact: 'new-nodes', likely: true, note: 'Nodes that were set up from it keep running.' },
        send: () => client.send(request).then(() => ({ pending: false })),
      };
    },

    async activity(current) {
      const denied = isDefault(current) ? 'This is already the default.' : current.denied?.update;
      return { actions: [{ ...makeDefault, denied }], operations: [] };
    },

    async prepareAction({ parent, id, name }, action) {
      if (action !== makeDefault.name)
        throw new ProviderError('not-found', `There is no action "${action}".`);
      const request = client.request('POST', parent, [COLLECTION, id, 'default']);
      return {
        request,
        effect: { impact: makeDefault.impact, note: makeDefault.effect },
        send: () =>
          client.send(request).then(() => ({ message: `${name} is now the default configuration.` })),
      };
    },
  };
}

/** Another platform's block may stay as it was found, but not be added or changed. */
function misfits(cluster: Cluster, before: JsonObject, after: JsonObject): Issue[] {
  const own = platformOf(cluster);
  if (own === undefined) return [];
  return PLATFORMS.filter(
    (other) => other !== own && after[other] && !equal(after[other], before[other]),
  ).map((other) =>
    refusalAt(
      `/${other}`,
      `These are ${platforms[other].title} settings, but the cluster is ${platforms[own].title}.`,
    ),
  );
}

function toStored(wire: Configuration, cluster: Cluster, templates: ListedTemplate[]): Stored {
  const document = configurationDocument(wire);
  const users = templates.flatMap(({ template }) =>
    template.configurationId === wire.id ? [template.name] : [],
  );
  const undeletable = whyUndeletable(wire, users);
  const family = labelOf(configurationSchema, document, `/${platformOf(cluster)}/imageFamily`);
  return {
    parent: cluster.id,
    id: wire.id,
    name: textOf(wire.name) ?? wire.id,
    document,
    status: {
      state: 'ready',
      label: wire.default === true ? 'Default' : 'Ready',
      details: { default: wire.default === true, version: wire.version ?? null },
    },
    facts: [
      ...fact('Image', textOf(document.image) ?? family ?? 'Newest'),
      ...fact('Minimum disk', document.minDiskSize, { unit: 'GiB' }),
      ...fact('Used by', users.length > 0 ? users : 'No template', { kind: 'node-template' }),
      ...fact('Subnets', strings(document.subnets).length, { minor: true }),
    ],
    notices: noticesOf(cluster),
    denied: { ...(undeletable && { delete: undeletable }), ...denialsOf(cluster) },
    createdAt: textOf(wire.createdAt),
    updatedAt: textOf(wire.updatedAt),
  };
}

function whyUndeletable(wire: Configuration, users: string[]): string | undefined {
  if (wire.default === true)
    return "This is the cluster's default. Make another configuration the default first.";
  if (users.length === 0) return undefined;
  const names = inWords.format(users.map((name) => `"${name}"`));
  return users.length === 1
    ? `The node template ${names} uses it. Give that template another configuration first.`
    : `The node templates ${names} use it. Give them another configuration first.`;
}
