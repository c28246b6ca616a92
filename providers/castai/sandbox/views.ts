import { isObject, type Json, type JsonObject } from '#core/json.ts';
import type { MachineType } from '#core/machines/catalog.ts';
import { getAt } from '#core/pointer.ts';
import { BUILT_IN_TYPES } from '../../catalog/types.ts';
import { strings } from '../../kit/facts.ts';
import { platforms } from '../cluster.ts';
import { familyAtCast, familyKey } from '../families.ts';
import type { SandboxCluster, SandboxNode, SandboxTemplate } from './state.ts';

const typesOf = (cluster: SandboxCluster): MachineType[] =>
  BUILT_IN_TYPES.filter(({ cloud }) => cloud === platforms[cluster.platform].cloud);

export function clusterView({ id, name, platform, region, zones, automated }: SandboxCluster): JsonObject {
  return {
    id,
    name,
    providerType: platform,
    [platform]: { region },
    region: { name: region, displayName: region },
    zones: zones.map((zone) => ({ id: zone, name: zone })),
    status: 'ready',
    agentStatus: 'online',
    isPhase2: automated,
    managedBy: 'console',
  };
}

export function templateView(cluster: SandboxCluster, template: SandboxTemplate): JsonObject {
  const configuration = cluster.configurations.find(({ id }) => id === template.configurationId);
  return { ...template, configurationName: configuration?.name ?? '' };
}

export function statsOf(cluster: SandboxCluster, { name }: SandboxTemplate): JsonObject {
  const nodes = cluster.nodes.filter(({ template }) => template === name);
  const countSpot = nodes.filter(({ spot }) => spot).length;
  return { countOnDemand: nodes.length - countSpot, countSpot, countFallback: 0, countSoleTenant: 0 };
}

export function nodeView(cluster: SandboxCluster, node: SandboxNode): JsonObject {
  const machine = typesOf(cluster).find(({ type }) => type === node.type);
  return {
    id: node.name,
    name: node.name,
    instanceType: node.type,
    cloud: platforms[cluster.platform].cloud,
    zone: node.zone,
    nodeConfigurationId: cluster.configurations.find(({ name }) => name === node.configuration)?.id ?? null,
    role: 'worker',
    state: { phase: 'ready' },
    spotConfig: { isSpot: node.spot },
    resources: { cpuCapacityMilli: (machine?.vcpus ?? 0) * 1000 },
    labels: {
      'kubernetes.io/arch': machine?.architecture ?? 'amd64',
      'node.kubernetes.io/instance-type': node.type,
      'topology.kubernetes.io/region': cluster.region,
      'topology.kubernetes.io/zone': node.zone,
      'scheduling.cast.ai/node-template': node.template,
    },
    annotations: {},
    taints: [],
    unschedulable: false,
    createdAt: node.createdAt,
  };
}

/** The built-in catalogue stands in for CAST AI's own. */
export function matchingTypes(cluster: SandboxCluster, constraints: Json | undefined): JsonObject[] {
  const given = isObject(constraints) ? constraints : {};
  return typesOf(cluster)
    .filter((machine) => passes(machine, given))
    .map((machine) => ({ ...machine, family: familyAtCast(machine) }))
    .map(({ type, family, vcpus, memoryGiB, architecture, category, metal }) => ({
      name: type,
      family,
      cpu: String(vcpus),
      memory: String(Math.round(memoryGiB * 1024)),
      architecture,
      os: 'linux',
      burstable: category === 'burstable',
      isBareMetal: metal,
      isComputeOptimized: category === 'compute',
    }));
}

function passes(machine: MachineType, constraints: JsonObject): boolean {
  const listed = (path: string) => strings(getAt(constraints, path));
  const among = (values: string[], value = '') =>
    values.length === 0 || values.some((other) => other.toLowerCase() === value.toLowerCase());
  const within = (value: number, least: Json | undefined, most: Json | undefined) =>
    value >= Number(least ?? 0) && value <= Number(most ?? Infinity);
  const agrees = (wanted: Json | undefined, actual: boolean) =>
    typeof wanted !== 'boolean' || wanted === actual;
  const family = familyKey(machine.cloud, familyAtCast(machine));
  const families = (side: string) =>
    listed(`/instanceFamilies/${side}`).map((name) => familyKey(machine.cloud, name));
  const architectures = listed('/architectures');
  return (
    among(architectures.length > 0 ? architectures : ['amd64'], machine.architecture) &&
    among(families('include'), family) &&
    !families('exclude').includes(family) &&
    among(listed('/cpuManufacturers'), machine.processor) &&
    within(machine.vcpus, constraints.minCpu, constraints.maxCpu) &&
    within(machine.memoryGiB * 1024, constraints.minMemory, constraints.maxMemory) &&
    within(machine.gpus, getAt(constraints, '/gpu/minCount'), getAt(constraints, '/gpu/maxCount')) &&
    agrees(constraints.computeOptimized, machine.category === 'compute') &&
    agrees(constraints.storageOptimized, machine.category === 'storage') &&
    agrees(constraints.bareMetal, machine.metal) &&
    (constraints.isGpuOnly !== true || machine.gpus > 0) &&
    (constraints.burstable === 'ENABLED' || machine.category !== 'burstable')
  );
}
