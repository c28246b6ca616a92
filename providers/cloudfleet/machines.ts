import type { JsonObject } from '#core/json.ts';
import type { Cloud } from '#core/machines/catalog.ts';
import type { ListConstraint, MachineQuery } from '#core/machines/query.ts';
import { childPointer, getAt, type Pointer } from '#core/pointer.ts';
import { Fields } from '../catalog/fields.ts';
import { familyOptions } from '../catalog/options.ts';

const CLOUDS: Cloud[] = ['hetzner', 'aws', 'gcp'];
const FAMILIES = familyOptions(CLOUDS).map(({ value }) => String(value));

const constraint = (key: string): Pointer => childPointer('/constraints', key);
const ARCHITECTURE = constraint('kubernetes.io/arch');
const switchPath = (cloud: string): Pointer => `/${cloud}/enabled`;

function enabledClouds(fleet: JsonObject): ListConstraint {
  const values: string[] = CLOUDS.filter((cloud) => getAt(fleet, switchPath(cloud)) === true);
  return {
    facet: 'cloud',
    title: 'cloud',
    values,
    switchPath,
    write: (next) =>
      next
        .filter((cloud) => !values.includes(cloud))
        .map((cloud) => ({ path: switchPath(cloud), value: true })),
  };
}

export function fleetMachines(fleet: JsonObject): MachineQuery {
  // Left out, the architecture is amd64 alone (cloudfleetai/agents, skills/cluster-setup/SKILL.md).
  const fields = new Fields(fleet, {
    origin: 'the default',
    valueAt: (path) => (path === ARCHITECTURE ? ['amd64'] : undefined),
  });
  const family = fields.list(constraint('cfke.io/instance-family'), {
    facet: 'family',
    title: 'instance family',
  });
  return {
    clouds: CLOUDS,
    // A fleet may name a family that Cloudfleet added after our list was made.
    families: [...FAMILIES, ...(family.values ?? [])],
    constraints: [
      family,
      fields.list(constraint('topology.kubernetes.io/region'), { facet: 'region', title: 'region' }),
      fields.list(ARCHITECTURE, { facet: 'architecture', title: 'architecture' }),
      fields.list(constraint('karpenter.sh/capacity-type'), { facet: 'capacity', title: 'capacity type' }),
      enabledClouds(fleet),
    ],
    notApplied: [],
    limit: fields.limit('/limits/cpu', 'vCPU'),
  };
}
