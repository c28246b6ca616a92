import {
  AKS_PRODUCTION,
  BILLING,
  BUILD_AGENTS,
  DASHBOARDS,
  ECS_SERVICES,
  EKS_DATA,
  GKE_ANALYTICS,
  THUMBNAILERS,
  TRANSCODERS,
  KAFKA,
  ORDER_QUEUE,
  PREVIEWS,
  SEARCH,
  SPARK,
  STOREFRONT,
} from './harness.ts';

const BEANSTALK = '/thirdPartiesIntegration/elasticBeanstalk';
const name = 'billing-portal';

const named = ([what, group, edits, changes]) => ({ what, kind: group[0], group, edits, changes });

/** What is done, to which group, by which edits, and exactly what the request then holds inside its wrapper. */
export const UPDATES = [
  [
    'one changed field',
    STOREFRONT,
    { '/strategy/orientation': 'cost' },
    { strategy: { orientation: 'cost' } },
  ],
  [
    'one cleared field',
    STOREFRONT,
    { '/vmSizes/filters/maxVCpu': undefined },
    { vmSizes: { filters: { maxVCpu: null } } },
  ],
  [
    '0 and false',
    STOREFRONT,
    { '/nodeCountLimits/minCount': 0, '/strategy/fallbackToOd': false },
    { nodeCountLimits: { minCount: 0 }, strategy: { fallbackToOd: false } },
  ],
  [
    'a whole map for one key',
    STOREFRONT,
    { '/labels/tier': undefined, '/labels/a.b~1c': '1' },
    { labels: { 'example.com/team': 'storefront', 'a.b/c': '1' } },
  ],
  [
    'a whole list, spelt as it was',
    STOREFRONT,
    { '/vmSizes/filters/series/3': 'D v3' },
    { vmSizes: { filters: { series: ['Dsv5', 'Dasv5', 'Dds_v4', 'D v3'] } } },
  ],
  [
    'nothing for a reordered set',
    STOREFRONT,
    { '/availabilityZones': ['3', '1', '2'], '/name': 'shop' },
    { name: 'shop' },
  ],
  ['an empty list, which is not a cleared one', SEARCH, { '/taints': [] }, { taints: [] }],
  [
    'a null for each setting of a removed group',
    STOREFRONT,
    { '/nodeCountLimits': undefined },
    { nodeCountLimits: { minCount: null, maxCount: null } },
  ],
  ['one null for an emptied filter', PREVIEWS, { '/vmSizes/filters': {} }, { vmSizes: { filters: null } }],
  [
    'the windows beside their switch',
    PREVIEWS,
    { '/scheduling/shutdownHours/isEnabled': false },
    { scheduling: { shutdownHours: { isEnabled: false, timeWindows: ['Fri:20:00-Mon:06:00'] } } },
  ],

  [
    'one changed field',
    SPARK,
    { '/instanceTypesFilters/maxVcpu': 64 },
    { instanceTypesFilters: { maxVcpu: 64 } },
  ],
  ['one cleared field', SPARK, { '/userData': null }, { userData: null }],
  [
    '0 and false',
    SPARK,
    { '/strategy/spotPercentage': 0, '/instanceTypesFilters/excludeMetal': false },
    { strategy: { spotPercentage: 0 }, instanceTypesFilters: { excludeMetal: false } },
  ],
  [
    'a null for the other side of a pair',
    KAFKA,
    { '/instanceTypes': undefined, '/instanceTypesFilters/minVcpu': 4 },
    { instanceTypes: null, instanceTypesFilters: { minVcpu: 4 } },
  ],
  [
    "a block's required key",
    KAFKA,
    { '/instanceMetadataOptions/httpPutResponseHopLimit': 2 },
    { instanceMetadataOptions: { httpTokens: 'required', httpPutResponseHopLimit: 2 } },
  ],

  ['one changed field', DASHBOARDS, { '/rootVolumeType': 'pd-balanced' }, { rootVolumeType: 'pd-balanced' }],
  ['one cleared field', DASHBOARDS, { '/instanceTypes': undefined }, { instanceTypes: null }],
  [
    '0 and false',
    DASHBOARDS,
    { '/resourceLimits/minInstanceCount': 0, '/shieldedInstanceConfig/enableSecureBoot': false },
    { resourceLimits: { minInstanceCount: 0 }, shieldedInstanceConfig: { enableSecureBoot: false } },
  ],

  [
    'one changed field',
    ORDER_QUEUE,
    { '/attributes/0/value': 'jobs' },
    { attributes: [{ key: 'role', value: 'jobs' }] },
  ],
  ['one cleared field', ORDER_QUEUE, { '/preferredSpotTypes': undefined }, { preferredSpotTypes: null }],
  [
    '0 and false',
    ORDER_QUEUE,
    { '/strategy/spotPercentage': 0, '/restrictScaleDown': false },
    { strategy: { spotPercentage: 0 }, restrictScaleDown: false },
  ],
  [
    'an instance profile as an object',
    ORDER_QUEUE,
    { '/iamInstanceProfile': { arn: 'arn:x' } },
    { iamInstanceProfile: { arn: 'arn:x', name: null } },
  ],

  ['one changed field', BILLING, { '/capacity/maximum': 12 }, { name, capacity: { maximum: 12 } }],
  [
    'one cleared field',
    BILLING,
    { '/strategy/drainingTimeout': undefined },
    { name, strategy: { drainingTimeout: null } },
  ],
  [
    '0 and false',
    BILLING,
    { '/capacity/minimum': 0, [`${BEANSTALK}/deploymentPreferences/strategy/shouldDrainInstances`]: false },
    {
      name,
      capacity: { minimum: 0 },
      thirdPartiesIntegration: {
        elasticBeanstalk: { deploymentPreferences: { strategy: { shouldDrainInstances: false } } },
      },
    },
  ],
].map(named);

const LAUNCH = '/compute/launchSpecification';
const TEMPLATE = '/virtualNodeGroupTemplate';
const launch = (launchSpecification) => ({ compute: { launchSpecification } });

/** Likewise for Ocean clusters and Elastigroups. */
export const ACCOUNT_UPDATES = [
  ['one changed field', EKS_DATA, { [`${LAUNCH}/imageId`]: 'ami-0f1' }, launch({ imageId: 'ami-0f1' })],
  [
    'one cleared field',
    EKS_DATA,
    { [`${LAUNCH}/rootVolumeSize`]: undefined },
    launch({ rootVolumeSize: null }),
  ],
  [
    '0 and false',
    ECS_SERVICES,
    { '/capacity/minimum': 0, '/strategy/fallbackToOd': false },
    { capacity: { minimum: 0 }, strategy: { fallbackToOd: false } },
  ],
  [
    'one changed field',
    GKE_ANALYTICS,
    { [`${LAUNCH}/rootVolumeType`]: 'pd-ssd' },
    launch({ rootVolumeType: 'pd-ssd' }),
  ],
  [
    'a whole map',
    AKS_PRODUCTION,
    { [`${TEMPLATE}/tags/a`]: 'b' },
    { virtualNodeGroupTemplate: { tags: { environment: 'production', a: 'b' } } },
  ],
  [
    'a null for each setting of a removed group',
    AKS_PRODUCTION,
    { [`${TEMPLATE}/nodeCountLimits`]: undefined },
    { virtualNodeGroupTemplate: { nodeCountLimits: { minCount: null, maxCount: null } } },
  ],
  [
    'its name, and no target',
    BUILD_AGENTS,
    { '/capacity/minimum': 0 },
    { name: 'build-agents', capacity: { minimum: 0 } },
  ],
  [
    'one cleared field',
    BUILD_AGENTS,
    { [`${LAUNCH}/userData`]: null },
    { name: 'build-agents', ...launch({ userData: null }) },
  ],
  [
    '0 and false',
    TRANSCODERS,
    { '/capacity/target': 0, '/strategy/fallbackToOd': false },
    { capacity: { target: 0 }, strategy: { fallbackToOd: false } },
  ],
  [
    'no password beside a user name',
    THUMBNAILERS,
    { [`${LAUNCH}/login/userName`]: 'ops' },
    launch({ login: { userName: 'ops' } }),
  ],
].map(named);
