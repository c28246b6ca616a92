const POOLS = ['nodepools.karpenter.sh'];
const KEEPS_NODES = "plan.impact != 'replaces-nodes' || plan.?replacedNodes.orValue(1) == 0";

const poolsHaveLimits = (match: object): object => ({
  name: 'pools-have-limits',
  match: { kinds: POOLS, ...match },
  rule: 'draft == null || size(draft.spec.?limits.orValue({})) > 0',
  otherwise: 'deny',
  message: 'Every pool needs a limit.',
});

/** An everyday edit of the entries that a first visit meets can still be applied at once. */
export const companyPolicies: object[] = [
  {
    name: 'large-limits',
    match: { kinds: [...POOLS, 'fleet'] },
    rule: `!plan.changes.exists(c, c.path.endsWith('/limits/cpu') && has(c.after)
      && isQuantity(string(c.after)) && quantity(string(c.after)).isGreaterThan(quantity('5000')))`,
    otherwise: 'approval',
    message: 'A limit above 5,000 vCPUs needs a second person.',
  },
  {
    name: 'release-testing',
    match: { labels: { team: 'shop', env: 'staging' } },
    rule: KEEPS_NODES,
    otherwise: 'approval',
    message: 'Releases are tested here, so replacing nodes needs a second person.',
  },
  poolsHaveLimits({ labels: { team: 'shop', env: 'staging' } }),
  {
    name: 'production-nodes',
    match: { labels: { env: 'prod' } },
    rule: KEEPS_NODES,
    otherwise: 'warn',
    message: 'This can replace production nodes. Tell whoever is on call.',
  },
];

export const largePolicies: object[] = [
  {
    name: 'production-nodes',
    match: { labels: { env: 'prod' } },
    rule: KEEPS_NODES,
    otherwise: 'approval',
    message: 'Replacing production nodes needs a second person.',
  },
  poolsHaveLimits({ labels: { env: 'prod' } }),
];
