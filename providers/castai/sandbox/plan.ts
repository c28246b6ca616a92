import type { JsonObject } from '#core/json.ts';
import { digitsOf, uuidOf } from '../../kit/cluster-outline.ts';
import { hoursAgo } from '../../kit/imitation.ts';
import { DEFAULT_TEMPLATE } from '../template.ts';
import { blankTemplate, writtenConfiguration, writtenTemplate } from './records.ts';
import type { SandboxCluster, SandboxConfiguration, SandboxNode } from './state.ts';

export const configurationId = (cluster: string, name: string): string => uuidOf(cluster + name);

type Pool = [count: number, type: string, spot?: 'spot'];

/** A cluster in brief, from which its records and nodes are made. */
export interface Plan extends Omit<SandboxCluster, 'configurations' | 'templates' | 'nodes'> {
  configurations: Record<string, JsonObject>;
  templates: Record<string, { configuration?: string; body: JsonObject; pools?: Pool[] }>;
}

export function clusterFrom(plan: Plan): SandboxCluster {
  const configurations = Object.entries(plan.configurations).map(
    ([name, body], index): SandboxConfiguration => {
      const identity = { id: configurationId(plan.id, name), name, version: 2, default: name === 'default' };
      const written = writtenConfiguration(body, { ...identity, createdAt: hoursAgo(3000) });
      return { ...written, updatedAt: hoursAgo(60 + index * 190) };
    },
  );
  const planned = Object.entries(plan.templates);
  const templates = planned.map(([name, { configuration = 'default', body }]) =>
    writtenTemplate(
      {
        ...body,
        isDefault: name === DEFAULT_TEMPLATE,
        configurationId: configurationId(plan.id, configuration),
      },
      blankTemplate(name),
    ),
  );
  const nodes = planned.flatMap(([template, { configuration = 'default', pools = [] }]) =>
    pools
      .flatMap((pool) => Array.from({ length: pool[0] }, () => pool))
      .map(([, type, spot], index): SandboxNode => ({
        name: `${plan.name}-${digitsOf(template + index).slice(0, 8)}`,
        type,
        zone: plan.zones[index % plan.zones.length] ?? '',
        spot: spot !== undefined,
        template,
        configuration,
        createdAt: hoursAgo(spot ? 1 + index * 3 : 50 + index * 37),
      })),
  );
  return { ...plan, configurations, templates, nodes };
}
