import { isObject, withoutNulls, type JsonObject } from '#core/json.ts';
import { hoursAgo } from '../../kit/imitation.ts';
import type { SandboxConfiguration, SandboxTemplate } from './state.ts';

/** A configuration after a write. It is replaced whole, and reads back with nulls and defaults for the rest. */
export function writtenConfiguration(
  body: JsonObject,
  { id, name, version, default: isDefault, createdAt }: SandboxConfiguration,
): SandboxConfiguration {
  const { eks, gke, aks, containerRuntime } = body;
  return {
    diskCpuRatio: 0,
    subnets: [],
    tags: {},
    image: null,
    initScript: null,
    sshPublicKey: null,
    dockerConfig: null,
    kubeletConfig: null,
    ...body,
    minDiskSize: body.minDiskSize ?? 100,
    containerRuntime: typeof containerRuntime === 'string' ? containerRuntime.toUpperCase() : 'UNSPECIFIED',
    ...(isObject(eks) && {
      eks: { imageFamily: 'FAMILY_UNSPECIFIED', dnsClusterIp: null, ipsPerPrefix: 16, ...eks },
    }),
    ...(isObject(gke) && { gke: { maxPodsPerNode: gke.maxPodsPerNodeFormula ? 0 : 110, ...gke } }),
    ...(isObject(aks) && { aks: { maxPodsPerNode: 30, osDiskType: 'OS_DISK_TYPE_UNSPECIFIED', ...aks } }),
    id,
    name,
    version: version + 1,
    default: isDefault,
    createdAt: createdAt ?? hoursAgo(0),
    updatedAt: hoursAgo(0),
  };
}

export const blankTemplate = (name: string): SandboxTemplate => ({
  name,
  version: '0',
  isDefault: false,
  isEnabled: true,
  shouldTaint: false,
  clmEnabled: false,
  customLabels: {},
  customTaints: [],
  rebalancingConfig: { minNodes: 0 },
});

/** A template after a write: `constraints` is replaced whole, while other fields that are left out stay. */
export function writtenTemplate(body: JsonObject, before: SandboxTemplate): SandboxTemplate {
  const { constraints, customTaints, customLabel, ...rest } = withoutNulls(body);
  const withEffect = Array.isArray(customTaints)
    ? customTaints.filter(isObject).map((taint) => ({ effect: 'NoSchedule', ...taint }))
    : undefined;
  return {
    ...before,
    ...rest,
    ...(withEffect && { customTaints: withEffect }),
    ...(isObject(customLabel) &&
      typeof customLabel.key === 'string' && {
        customLabels: { [customLabel.key]: customLabel.value ?? '' },
      }),
    constraints: {
      architectures: ['amd64'],
      minCpu: null,
      maxCpu: null,
      computeOptimized: null,
      storageOptimized: null,
      bareMetal: null,
      burstable: 'NOT_SET',
      ...(isObject(constraints) && constraints),
    },
    name: before.name,
    version: String(Number(before.version) + 1),
  };
}
