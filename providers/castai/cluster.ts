import { z } from 'zod';
import type { Denials, Notice } from '#core/api/resources.ts';
import { isObject, type Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Cloud } from '#core/machines/catalog.ts';
import { identifiers } from '../kit/identifiers.ts';
import type { IdentifiedParent } from '../provider.ts';

export const clusterShape = z.looseObject({
  id: z.string(),
  name: z.string().nullish(),
  providerType: z.string().nullish(),
  region: z.object({ name: z.string().nullish() }).nullish(),
  status: z.string().nullish(),
  isPhase2: z.boolean().nullish(),
  managedBy: z.string().nullish(),
  zones: z.array(z.object({ name: z.string().nullish() })).nullish(),
});
export type Cluster = z.infer<typeof clusterShape>;

/** A cluster and its node configurations each have a block under one of these names. */
export const PLATFORMS = ['eks', 'gke', 'aks', 'kops', 'selfHostedWithEc2Nodes'] as const;
export type Platform = (typeof PLATFORMS)[number];

export const platforms: Record<Platform, { title: string; cloud: Cloud }> = {
  eks: { title: 'EKS', cloud: 'aws' },
  gke: { title: 'GKE', cloud: 'gcp' },
  aks: { title: 'AKS', cloud: 'azure' },
  kops: { title: 'kOps', cloud: 'aws' },
  selfHostedWithEc2Nodes: { title: 'Self-hosted on EC2', cloud: 'aws' },
};

/** Undefined for a platform without a block, such as OpenShift. `providerType` is free text, so it comes second. */
export function platformOf(cluster: Cluster): Platform | undefined {
  const stated = cluster.providerType?.replaceAll(/[-_ ]/g, '').toLowerCase();
  const hasBlock = (platform: Platform) =>
    isObject(cluster[platform]) && Object.keys(cluster[platform]).length > 0;
  return PLATFORMS.find(hasBlock) ?? PLATFORMS.find((platform) => platform.toLowerCase() === stated);
}

export function cloudOf(cluster: Cluster): Cloud | undefined {
  const platform = platformOf(cluster);
  return platform && platforms[platform].cloud;
}

export const isGone = ({ status }: Cluster): boolean => /^(deleted|archived)$/i.test(status ?? '');

function identifiersOf(cluster: Cluster): string[] {
  const text = (path: string): string | undefined => {
    const value = getAt(cluster as Json, path);
    return typeof value === 'string' ? value : undefined;
  };
  return [
    ...identifiers.issuedBy('castai', cluster.id),
    ...identifiers.eks(text('/eks/accountId'), text('/eks/region'), text('/eks/clusterName')),
    ...identifiers.gke(text('/gke/projectId'), text('/gke/location'), text('/gke/clusterName')),
    ...identifiers.kubeSystem(text('/anywhere/kubeSystemNamespaceId')),
  ];
}

export function toParent(cluster: Cluster): IdentifiedParent {
  const platform = platformOf(cluster);
  const details = [platform ? platforms[platform].title : cluster.providerType, cluster.region?.name];
  return {
    id: cluster.id,
    name: cluster.name || cluster.id,
    detail: details.filter(Boolean).join(', ') || undefined,
    identifiers: identifiersOf(cluster),
  };
}

export function denialsOf(cluster: Cluster): Denials {
  if (cluster.isPhase2 !== false) return {};
  const reason = 'CAST AI only monitors this cluster. Enable its automation there before making changes.';
  return { create: reason, update: reason, delete: reason };
}

export function noticesOf(cluster: Cluster): Notice[] {
  if (cluster.managedBy?.toLowerCase() !== 'terraform') return [];
  const message = 'If this is defined there too, the next apply will undo a change made here.';
  return [{ severity: 'warning', title: 'Terraform connected this cluster', message }];
}
