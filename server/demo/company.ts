import * as castai from '#providers/castai/sandbox/estates.ts';
import { AKS, EKS, GKE } from '#providers/castai/sandbox/seed.ts';
import * as cloudfleet from '#providers/cloudfleet/sandbox/estates.ts';
import { PRODUCTION, STAGING } from '#providers/cloudfleet/sandbox/seed.ts';
import type { ClusterOutline, PoolOutline } from '#providers/kit/cluster-outline.ts';
import * as kubernetes from '#providers/kubernetes/sandbox/estates.ts';
import * as spot from '#providers/spot/sandbox/estates.ts';
import { COMPANY_FILES } from './company-files.ts';
import type { DemoEstate } from './estate.ts';
import { companyPolicies } from './policies.ts';
import { allowSpot } from './proposals.ts';

/** Also the image of the Ocean cluster `eks-data`, so that one search finds it at two vendors. */
const SHARED_IMAGE = 'ami-0e45a0001c0de0001';

const small: Omit<PoolOutline, 'name'> = {
  category: 'm',
  vcpusPerNode: 4,
  onDemandNodes: 2,
  spotNodes: 0,
  allowsArm: false,
  maxNodes: 6,
};

const shopStaging: ClusterOutline = {
  name: 'shop-staging',
  labels: { env: 'staging', team: 'shop' },
  image: SHARED_IMAGE,
  pools: [
    { ...small, name: 'general', onDemandNodes: 3, spotNodes: 2, maxNodes: 12 },
    { ...small, name: 'checkout' },
    { ...small, name: 'ci-runners', category: 'c', vcpusPerNode: 8, onDemandNodes: 4, maxNodes: 10 },
    { ...small, name: 'payments', onDemandNodes: 1, image: SHARED_IMAGE },
  ],
};

/** CAST AI starts nodes in the shop's cluster too, and pods run on them. */
function castNodes(): { all: string[]; workers: string[] } {
  const nodes = castai.company().clusters.find(({ id }) => id === EKS)?.nodes ?? [];
  const workers = nodes.filter(({ template }) => template === 'spot-workers');
  return { all: nodes.map(({ name }) => name), workers: workers.map(({ name }) => name) };
}

const cluster = (team: string, env: string, ...members: string[]): object => ({
  name: `${team}-${env}`,
  labels: { env, team },
  members,
});

/** What `fleetform serve` shows without flags. */
export const company = (): DemoEstate => ({
  connections: [
    { id: 'cloudfleet', provider: 'cloudfleet', imitation: { seed: cloudfleet.company } },
    { id: 'spot', provider: 'spot', imitation: { seed: spot.company } },
    { id: 'castai', provider: 'castai', imitation: { seed: castai.company } },
    { id: 'kubernetes', provider: 'kubernetes', imitation: { seed: () => kubernetes.company(castNodes()) } },
    {
      id: 'shop-staging',
      provider: 'kubernetes',
      imitation: { seed: () => kubernetes.outlined(shopStaging) },
    },
  ],
  policies: companyPolicies,
  repository: COMPANY_FILES,
  proposals: [allowSpot('shop-staging', ['ci-runners', 'checkout', 'payments', 'general'])],
  clusters: [
    cluster('shop', 'prod', 'kubernetes', `castai/*/${EKS}`),
    cluster('shop', 'staging', 'shop-staging'),
    cluster('platform', 'prod', `cloudfleet/*/${PRODUCTION}`),
    cluster('platform', 'staging', `cloudfleet/*/${STAGING}`),
    cluster('storefront', 'prod', 'spot/*/o-a1c5e001', `castai/*/${AKS}`, 'spot/azure-group/-'),
    cluster('storefront', 'staging', 'spot/*/o-a1c5e002'),
    cluster('data', 'prod', 'spot/*/o-e45a0001'),
    cluster('analytics', 'prod', 'spot/*/o-9ce00001', `castai/*/${GKE}`, 'spot/gcp-group/-'),
    cluster('billing', 'prod', 'spot/*/o-ec5a0001', 'spot/beanstalk-group/-', 'spot/aws-group/-'),
  ],
});
