import { randomUUID } from 'node:crypto';
import type { JsonObject } from '#core/json.ts';
import { textOf } from '../../kit/facts.ts';
import { DEFAULT_TEMPLATE } from '../template.ts';
import { configurationFault, refuse, templateFault } from './input.ts';
import { blankTemplate, writtenConfiguration, writtenTemplate } from './records.ts';
import type { SandboxCluster, SandboxConfiguration, SandboxTemplate } from './state.ts';
import { statsOf, templateView } from './views.ts';

export interface Call {
  cluster: SandboxCluster;
  id: string;
  body: JsonObject | undefined;
  query: URLSearchParams;
}
type Answer = (call: Call) => Response;
export type Route = [method: 'get' | 'post' | 'put' | 'delete', path: string, answer: Answer];

const replacing = <Item>(items: Item[], old: Item, item: Item): Item[] =>
  items.includes(old) ? items.with(items.indexOf(old), item) : [...items, item];

const onConfiguration =
  (answer: (configuration: SandboxConfiguration, call: Call) => Response): Answer =>
  (call) => {
    const found = call.cluster.configurations.find(({ id }) => id === call.id);
    return found ? answer(found, call) : refuse(404, 'node configuration not found');
  };

function saveConfiguration(before: SandboxConfiguration, { cluster, body = {} }: Call): Response {
  const saved = writtenConfiguration(body, before);
  cluster.configurations = replacing(cluster.configurations, before, saved);
  return Response.json(saved);
}

/** A name that is in use overwrites that configuration, as CAST AI may. */
function createConfiguration(call: Call): Response {
  const name = textOf(call.body?.name) ?? '';
  const namesake = call.cluster.configurations.find((other) => other.name === name);
  return (
    configurationFault(call.cluster, call.body, true) ??
    saveConfiguration(namesake ?? { id: randomUUID(), name, version: 0, default: false }, call)
  );
}

function makeDefault(configuration: SandboxConfiguration, { cluster }: Call): Response {
  for (const other of cluster.configurations) other.default = other === configuration;
  return Response.json(configuration);
}

function deleteConfiguration(configuration: SandboxConfiguration, { cluster }: Call): Response {
  if (configuration.default) return refuse(400, 'the default node configuration cannot be deleted');
  if (cluster.templates.some(({ configurationId }) => configurationId === configuration.id)) {
    return refuse(400, 'the node configuration is used by a node template');
  }
  cluster.configurations = cluster.configurations.filter((other) => other !== configuration);
  return Response.json({});
}

const configurations = 'clusters/:cluster/node-configurations';
export const configurationRoutes: Route[] = [
  ['get', configurations, ({ cluster }) => Response.json({ items: cluster.configurations })],
  ['post', configurations, createConfiguration],
  ['get', `${configurations}/suggestions`, ({ cluster }) => Response.json(cluster.suggestions)],
  ['get', `${configurations}/:id`, onConfiguration((found) => Response.json(found))],
  [
    'post',
    `${configurations}/:id`,
    onConfiguration(
      (found, call) => configurationFault(call.cluster, call.body, false) ?? saveConfiguration(found, call),
    ),
  ],
  ['post', `${configurations}/:id/default`, onConfiguration(makeDefault)],
  ['delete', `${configurations}/:id`, onConfiguration(deleteConfiguration)],
];

const onTemplate =
  (answer: (template: SandboxTemplate, call: Call) => Response): Answer =>
  (call) => {
    const found = call.cluster.templates.find(({ name }) => name === call.id);
    return found ? answer(found, call) : refuse(404, 'node template not found');
  };

function listTemplates({ cluster, query }: Call): Response {
  const items = cluster.templates
    .filter(({ name }) => name !== DEFAULT_TEMPLATE || query.get('includeDefault') === 'true')
    .map((template) => ({ template: templateView(cluster, template), stats: statsOf(cluster, template) }));
  return Response.json({ items });
}

function saveTemplate(before: SandboxTemplate, { cluster, body = {} }: Call): Response {
  if ((body.isDefault === true) !== (before.name === DEFAULT_TEMPLATE)) {
    return refuse(400, `isDefault must be true for ${DEFAULT_TEMPLATE}, and only for it`);
  }
  const saved = writtenTemplate(body, before);
  cluster.templates = replacing(cluster.templates, before, saved);
  return Response.json(templateView(cluster, saved));
}

function createTemplate(call: Call): Response {
  const name = textOf(call.body?.name) ?? '';
  if (call.cluster.templates.some((other) => other.name === name))
    return refuse(409, 'node template already exists');
  return templateFault(call.cluster, call.body, true) ?? saveTemplate(blankTemplate(name), call);
}

function deleteTemplate(template: SandboxTemplate, { cluster }: Call): Response {
  if (template.name === DEFAULT_TEMPLATE) return refuse(400, 'the default node template cannot be deleted');
  cluster.templates = cluster.templates.filter((other) => other !== template);
  return Response.json({});
}

const templates = 'clusters/:cluster/node-templates';
export const templateRoutes: Route[] = [
  ['get', templates, listTemplates],
  ['post', templates, createTemplate],
  [
    'put',
    `${templates}/:id`,
    onTemplate((found, call) => templateFault(call.cluster, call.body, false) ?? saveTemplate(found, call)),
  ],
  ['delete', `${templates}/:id`, onTemplate(deleteTemplate)],
];
