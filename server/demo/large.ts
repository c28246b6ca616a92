import * as castai from '#providers/castai/sandbox/estates.ts';
import * as cloudfleet from '#providers/cloudfleet/sandbox/estates.ts';
import { digitsOf, type ClusterOutline, type PoolOutline } from '#providers/kit/cluster-outline.ts';
import * as kubernetes from '#providers/kubernetes/sandbox/estates.ts';
import * as spot from '#providers/spot/sandbox/estates.ts';
import type { DemoConnection, DemoEstate } from './estate.ts';
import { largePolicies } from './policies.ts';
import { allowSpot } from './proposals.ts';

/** Another seed gives other resources at the same addresses, which a data folder's history would not match. */
const SEED = 'forty clusters';

const OUTLINERS = { kubernetes, spot, castai, cloudfleet };
type Vendor = keyof typeof OUTLINERS;

/** Each team's vendor, and its environments. */
const TEAMS: [team: string, vendor: Vendor, ...environments: string[]][] = [
  ['ads', 'spot', 'prod', 'staging', 'dev'],
  ['catalog', 'kubernetes', 'prod', 'staging', 'dev'],
  ['delivery', 'cloudfleet', 'prod', 'staging', 'dev'],
  ['finance', 'castai', 'prod', 'staging'],
  ['fraud', 'kubernetes', 'prod', 'staging', 'dev'],
  ['identity', 'kubernetes', 'prod', 'staging', 'dev'],
  ['loyalty', 'cloudfleet', 'prod', 'staging'],
  ['marketplace', 'kubernetes', 'prod', 'staging', 'dev'],
  ['media', 'castai', 'prod', 'staging', 'dev'],
  ['mobile', 'kubernetes', 'prod', 'staging', 'dev'],
  ['payments', 'kubernetes', 'prod', 'staging', 'dev'],
  ['recommendations', 'spot', 'prod', 'staging', 'dev'],
  ['search', 'kubernetes', 'prod', 'staging', 'dev'],
  ['warehouse', 'kubernetes', 'prod', 'staging', 'dev'],
];
/** Their batch work runs on CAST AI, beside Karpenter. */
const SHARED_WITH_CAST = ['marketplace-prod', 'search-prod'];

const COMMON_POOLS = ['general', 'system', 'checkout', 'ingress', 'monitoring'];
const OTHER_POOLS = (
  'api batch cache ci-runners cron databases etl exports gateway imports indexer kafka logging ' +
  'notifications previews queue reports sessions streaming web webhooks workers'
).split(' ');
const IMAGES = ['ami-0a7c41e9b25d3f680', 'ami-05d2b8f61c94e7a30'];
const PINNED_IMAGE = 'ami-0e45a0001c0de0001';

/** From 0 to below 1, and always the same for the same words. */
const chance = (...words: string[]): number =>
  Number.parseInt(digitsOf([SEED, ...words].join('/')).slice(0, 8), 16) / 2 ** 32;

function poolOf(cluster: string, env: string, name: string): PoolOutline {
  const roll = (what: string): number => chance(cluster, name, what);
  const isProduction = env === 'prod';
  const nodes = 1 + Math.floor(roll('nodes') ** 2 * (isProduction ? 9 : 3));
  const spotNodes = roll('spot') < 0.45 ? 0 : Math.ceil(nodes * 0.7);
  const isFull = nodes > 3 && roll('headroom') < 0.2;
  const trouble = roll('trouble');
  return {
    name,
    category: roll('category') < 0.3 ? 'c' : roll('category') < 0.8 ? 'm' : 'r',
    vcpusPerNode: !isProduction || roll('size') < 0.4 ? 4 : roll('size') < 0.9 ? 8 : 16,
    onDemandNodes: nodes - spotNodes,
    spotNodes,
    allowsArm: env !== 'staging' && roll('arm') < 0.4,
    maxNodes: isFull ? nodes + (roll('headroom') < 0.03 ? 0 : 1) : nodes * 2 + 2,
    image: roll('image') < 0.04 ? PINNED_IMAGE : undefined,
    trouble: trouble < 0.025 ? 'failing' : trouble > 0.985 ? 'changing' : undefined,
  };
}

function outlineOf(team: string, env: string): ClusterOutline {
  const name = `${team}-${env}`;
  const pools = [...COMMON_POOLS, ...OTHER_POOLS.filter((pool) => chance(name, pool) < 0.54)];
  return {
    name,
    labels: { env, team },
    image: IMAGES[env === 'prod' ? 0 : 1] ?? '',
    pools: pools.map((pool) => poolOf(name, env, pool)),
  };
}

const connect = (id: string, provider: Vendor, outline: ClusterOutline): DemoConnection => ({
  id,
  provider,
  imitation: { seed: () => OUTLINERS[provider].outlined(outline) },
});

function connectionsOf(vendor: Vendor, outline: ClusterOutline): DemoConnection[] {
  const { name, labels } = outline;
  const own = connect(name, vendor, outline);
  if (!SHARED_WITH_CAST.includes(name)) return [own];
  const pools = ['nightly', 'backfill'].map((pool) => poolOf(name, labels.env, pool));
  return [own, connect(`${name}-cast`, 'castai', { ...outline, pools })];
}

/** What `--large` shows: forty clusters. */
export function large(): DemoEstate {
  const clusters = TEAMS.flatMap(([team, vendor, ...environments]) =>
    environments.map((env) => {
      const outline = outlineOf(team, env);
      return { outline, connections: connectionsOf(vendor, outline) };
    }),
  );
  return {
    connections: clusters.flatMap(({ connections }) => connections),
    policies: largePolicies,
    proposals: [allowSpot('catalog-staging', COMMON_POOLS)],
    clusters: clusters.map(({ outline: { name, labels }, connections }) => ({
      name,
      labels,
      members: connections.map(({ id }) => id),
    })),
  };
}
