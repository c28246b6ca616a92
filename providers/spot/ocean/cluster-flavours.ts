import type { KindSummary } from '#core/api/kinds.ts';
import type { Fact } from '#core/api/resources.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { fact } from '../../kit/facts.ts';
import { block, text } from '../../kit/schema.ts';
import { rangeFact, spotShareFact } from '../facts.ts';
import { tagOptions } from '../options.ts';
import { aksClusterSchema, TEMPLATE } from '../schemas/clusters/aks.ts';
import { awsClusterSchema, ecsClusterSchema } from '../schemas/clusters/aws.ts';
import { LAUNCH } from '../schemas/clusters/common.ts';
import { gkeClusterSchema } from '../schemas/clusters/gke.ts';
import { textAt } from '../wire.ts';
import type { ClusterFlavour } from './flavour.ts';

const summaryOf = (id: string, platform: string, what: string): KindSummary => ({
  id,
  title: `Ocean ${platform} cluster`,
  pluralTitle: `Ocean ${platform} clusters`,
  description: `How Ocean scales ${what}, and what its virtual node groups inherit.`,
});

function starterFrom(platform: string, titles: Record<string, string>) {
  const fields = Object.entries(titles).map(([key, title]): [string, Schema] => [
    key,
    text(title, '', { minLength: 1 }),
  ]);
  return {
    name: 'import',
    title: `Import from ${platform}`,
    description: `Spot drafts the settings from the ${platform} cluster. Nothing changes until you apply the draft.`,
    parameters: block('Cluster', '', Object.fromEntries(fields), { required: Object.keys(titles) }),
  };
}

const queryFrom = (parameters: JsonObject, ...keys: string[]): Record<string, string | undefined> =>
  Object.fromEntries(keys.map((key) => [key, textAt(parameters, `/${key}`)]));

const limitsFact = (document: JsonObject): Fact[] =>
  rangeFact('Node limits', document, '/capacity/minimum', '/capacity/maximum');

const onEc2 = {
  options: { update: tagOptions },
  facts: (document: JsonObject): Fact[] => [
    ...limitsFact(document),
    ...spotShareFact(document, '/strategy/spotPercentage'),
    ...fact('Image', getAt(document, `${LAUNCH}/imageId`)),
  ],
};

export const awsCluster: ClusterFlavour = {
  ...onEc2,
  summary: summaryOf('aws-cluster', 'AWS', 'a Kubernetes cluster on EC2'),
  schema: awsClusterSchema,
};

export const ecsCluster: ClusterFlavour = {
  ...onEc2,
  summary: summaryOf('ecs-cluster', 'ECS', 'an ECS cluster'),
  schema: ecsClusterSchema,
};

export const gkeCluster: ClusterFlavour = {
  summary: summaryOf('gke-cluster', 'GKE', 'a GKE cluster'),
  schema: gkeClusterSchema,
  facts: (document) => [
    ...limitsFact(document),
    ...spotShareFact(document, '/strategy/preemptiblePercentage'),
  ],
  importer: {
    route: 'gke',
    starter: starterFrom('GKE', { clusterName: 'Cluster name', location: 'Region or zone' }),
    request: (parameters) => ({
      query: queryFrom(parameters, 'location', 'clusterName'),
      body: { cluster: {} },
    }),
  },
};

export const aksCluster: ClusterFlavour = {
  summary: summaryOf('aks-cluster', 'AKS', 'an AKS cluster'),
  schema: aksClusterSchema,
  facts: (document) => spotShareFact(document, `${TEMPLATE}/strategy/spotPercentage`),
  importer: {
    route: 'aks',
    starter: starterFrom('AKS', { aksClusterName: 'Cluster name', resourceGroupName: 'Resource group' }),
    request: (parameters) => ({ query: queryFrom(parameters, 'resourceGroupName', 'aksClusterName') }),
  },
};
