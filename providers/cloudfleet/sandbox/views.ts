import { isObject, type JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { BUILT_IN_TYPES } from '../../catalog/types.ts';
import { constraintOf, enabledClouds } from '../stored.ts';
import { API_KEY, ARCH, CAPACITY_TYPE, CLOUD_LABEL, FAMILY, FLEET_LABEL, REGION } from '../values.ts';
import type { SandboxCluster, SandboxFleet, SandboxNode } from './state.ts';

const RECONCILES_IN_MS = 60_000;

export function clusterView({ id, name, region, tier, status }: SandboxCluster): JsonObject {
  const endpoint = status === 'creating' ? '' : `https://${id}.cfke.invalid`;
  return { id, name, region, tier, status, endpoint, version_channel: '1.x.x-cfke.x' };
}

/** As Cloudfleet shows a fleet: defaults filled in, and asterisks for the key. */
export function fleetView({ id, body, hasKey, problem, createdAt, updatedAt }: SandboxFleet): JsonObject {
  const isNew = Date.now() - Date.parse(createdAt) < RECONCILES_IN_MS;
  const message = isNew ? 'object is awaiting reconciliation' : problem;
  const constraints = isObject(body.constraints) ? body.constraints : {};
  return {
    id,
    ...(hasKey ? setAt(body, API_KEY, '*'.repeat(64)) : body),
    constraints: { [ARCH]: ['amd64'], [CAPACITY_TYPE]: ['on-demand', 'spot'], ...constraints },
    scalingProfile: body.scalingProfile ?? 'conservative',
    ready: message === undefined,
    ...(message !== undefined && { status_message: message }),
    created_at: createdAt,
    updated_at: updatedAt,
  };
}

const machineOf = (node: SandboxNode) =>
  BUILT_IN_TYPES.find(({ cloud, type }) => cloud === node.cloud && type === node.type);

function labelsOf(node: SandboxNode): Record<string, string> {
  return {
    [CLOUD_LABEL]: node.cloud,
    [ARCH]: machineOf(node)?.architecture ?? '',
    [CAPACITY_TYPE]: node.capacity,
    [FAMILY]: machineOf(node)?.family ?? '',
    [REGION]: node.region,
    'topology.kubernetes.io/zone': node.zone,
    'node.kubernetes.io/instance-type': node.type,
  };
}

export function nodeView(fleet: SandboxFleet, node: SandboxNode): JsonObject {
  return {
    metadata: {
      name: node.name,
      creationTimestamp: node.createdAt,
      labels: { ...labelsOf(node), [FLEET_LABEL]: fleet.id },
    },
    status: {
      capacity: { cpu: String(machineOf(node)?.vcpus) },
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
}

/** The nodes that a changed fleet keeps. The sandbox runs no pods, so it starts no new ones. */
export function nodesStillAllowed(fleet: SandboxFleet): SandboxNode[] {
  const view = fleetView(fleet);
  return fleet.nodes.filter(
    (node) =>
      enabledClouds(view).some((cloud) => cloud === node.cloud) &&
      Object.entries(labelsOf(node)).every(([key, value]) => {
        const allowed = constraintOf(view, key);
        return allowed.length === 0 || allowed.includes(value);
      }),
  );
}
