export const SECRET = 'a-signing-secret-for-these-tests-only';

export const SANDBOXES = ['cloudfleet', 'spot', 'castai', 'kubernetes'].map((provider) => ({
  id: provider,
  provider,
  sandbox: true,
}));

/** The tests ask faster than a person may. */
export const LIMITS = { requestsPerSecond: 10_000 };

/** No built-in price is near it. */
export const HOURLY = 0.123456;

// A feed with too few types is refused as partial.
const TYPES = Array.from({ length: 30 }, (_, index) => ({
  name: `cax${11 + index}`,
  cores: 2,
  memory: 4,
  architecture: 'arm',
  prices: [{ location: 'fsn1', price_hourly: { net: String(HOURLY) }, price_monthly: { net: '77.7' } }],
}));

/** A made-up feed, for `catalog update --from feeds`. */
export const FEEDS = {
  'feeds/hetzner/server_types.json': {
    server_types: TYPES,
    meta: { pagination: { next_page: null, total_entries: TYPES.length } },
  },
};

/** Kinds that the release lacked, and that now show more of what its sandboxes stored. */
export const NEWLY_LISTED_KINDS = [
  'aks-cluster',
  'aws-cluster',
  'gke-cluster',
  'ecs-cluster',
  'aws-group',
  'autoscaler',
];
export const NEWER_KINDS = [
  ...NEWLY_LISTED_KINDS,
  'gcp-group',
  'azure-group',
  'aksnodeclasses.karpenter.azure.com',
  'machinedeployments.cluster.x-k8s.io',
];
