import type { Effect } from '#core/schema/annotations.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, measure, offering } from '../notes.ts';
import { note, under, type Note, type Notes } from '../overlay.ts';

export const NEW_FAMILY = 'The AMI family changes, so every node that uses this class drifts.';

const ON_OFF = offering({ enabled: 'Enabled', disabled: 'Disabled' });

/** Only the nodes that the new terms no longer select drift, and nothing on a node says which those are. */
const reselects = (when: Effect['when'], nodes: string): Note =>
  impact('replaces-nodes', {
    when,
    comparedAs: 'unordered',
    partial: true,
    note: `Nodes ${nodes} drift, and Karpenter replaces them.`,
  });

/** A list of terms, any of which may match. While a term has the first of its ways, the others are put away. */
function selector(list: Note, ways: [string, ...string[]], terms: Notes): Notes {
  const [usual, ...others] = ways;
  const all: Notes = {
    '/tags': entries('Tags', 'All must match. The value * matches any.', 'tag'),
    ...terms,
  };
  const alternatives = others.map((key): [string, Note] => {
    const { ui, ...rest } = all[`/${key}`] ?? {};
    return [`/${key}`, { ...rest, ui: { ...ui, showWhen: { field: usual, is: [null, {}] } } }];
  });
  return {
    '': list,
    '/*': { ui: { order: ways } },
    ...under('/*', { ...all, ...Object.fromEntries(alternatives) }),
  };
}

const id = (placeholder: string): Note => note('ID', '', { ui: { placeholder } });

const image = selector(
  entries(
    'Images',
    'The newest AMI that any term matches is used. An alias must stand alone.',
    'term',
    reselects('members-changed', 'on an AMI that is no longer selected'),
  ),
  ['alias', 'id', 'name', 'owner', 'ssmParameter', 'tags'],
  {
    '/alias': note(
      'Alias',
      'An EKS image as family@version. With @latest, each AWS release replaces your nodes. Clear it to select in another way.',
      offering(
        ['al2023', 'bottlerocket', 'al2', 'windows2022'].map((family) => ({ value: `${family}@latest` })),
      ),
    ),
    '/id': id('ami-…'),
    '/name': note('AMI name', 'It may hold * as a wildcard.'),
    '/owner': note('Owner', 'An account ID, self, amazon or aws-marketplace.'),
    '/ssmParameter': note('SSM parameter', 'A parameter that holds the ID of an AMI.'),
  },
);

const volumes: Notes = {
  '': entries('Volumes', '', 'volume', {
    ui: { whenUnset: "the AMI family's own volumes" },
    'x-effect': { comparedAs: 'unordered' },
  }),
  '/*': { ui: { order: ['deviceName', 'rootVolume', 'ebs'] } },
  '/*/deviceName': note('Device', '', { ui: { placeholder: '/dev/xvda' } }),
  '/*/rootVolume': note('Kubelet volume', "Holds the kubelet's directory. At most one volume does.", {
    'x-effect': { unsetIs: false },
  }),
  ...under('/*/ebs', {
    '': note('EBS', '', {
      ui: {
        inline: true,
        order: ['volumeSize', 'volumeType', 'iops', 'throughput', 'encrypted', 'kmsKeyID'],
      },
    }),
    '/volumeSize': note('Size', 'With its unit, such as 100Gi. Needed unless there is a snapshot.', {
      'x-effect': { comparedAs: 'quantity' },
    }),
    '/volumeType': note('Type'),
    '/iops': note('IOPS', 'For gp3, io1 and io2.'),
    '/throughput': measure('Throughput', 'For gp3.', 'MiB/s'),
    '/encrypted': note('Encrypted'),
    '/kmsKeyID': note('KMS key', 'Its ID, alias or ARN.'),
    '/deleteOnTermination': note('Delete with the node'),
    '/snapshotID': note('Snapshot', '', { ui: { placeholder: 'snap-…' } }),
    '/volumeInitializationRate': measure('Snapshot download rate', '', 'MiB/s'),
  }),
};

const isBottlerocket = `has(self.amiFamily) ? self.amiFamily == 'Bottlerocket' : (has(self.amiSelectorTerms) && self.amiSelectorTerms.exists(term, has(term.alias) && term.alias.startsWith('bottlerocket@')))`;
/** To TOML, `#!/bin/sh` is a comment. Past the comments, TOML opens a table or sets a key. */
const OPENS_NO_TABLE = String.raw`^(\s*#[^\n]*\n)*\s*[^\s#\[]`;
const SETS_A_KEY = String.raw`^(\s*#[^\n]*\n)*\s*(([\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.?[ \t]*)+=`;
const matches = (pattern: string): string => `self.userData.matches(${JSON.stringify(pattern)})`;

const userDataRule = {
  rule: `!has(self.userData) || !(${isBottlerocket}) || !(${matches(String.raw`^\s*#!`)} || (${matches(OPENS_NO_TABLE)} && !${matches(SETS_A_KEY)}))`,
  message:
    'Bottlerocket reads user data as TOML settings, and this is not TOML. Karpenter then cannot start nodes of this class.',
  fieldPath: '.userData',
};

// What drifts follows EC2NodeClass.Hash() and drift.go in https://github.com/aws/karpenter-provider-aws.
export const ec2Notes: Notes = {
  '': {
    ui: { inline: true, choices: [{ title: 'AWS identity', among: ['role', 'instanceProfile'] }] },
    warnings: [userDataRule],
    ...impact('replaces-nodes', {
      note: 'Every node that uses this class drifts, and Karpenter replaces it.',
    }),
  },
  '/role': note('IAM role', 'Karpenter makes an instance profile for it.'),
  '/instanceProfile': note('Instance profile', 'One that you manage yourself.'),
  '/tags': entries('AWS tags', 'Put on instances, volumes and launch templates.', 'tag'),

  ...under('/amiSelectorTerms', image),
  '/amiFamily': note(
    'AMI family',
    'Decides the format of user data and the default volumes. Needed without an alias.',
    {
      ui: { whenUnset: 'from the alias' },
      // Beside an alias the CRD allows only the alias's own family or Custom, so stating that family changes nothing.
      ...impact('replaces-nodes', {
        when: 'replaced',
        while: [{ field: '/spec/amiFamily', isNot: [null] }],
        otherwise: 'none',
        note: NEW_FAMILY,
        also: [{ from: ['Custom'] }, { to: ['Custom'] }].map((way) => ({
          ...way,
          impact: 'replaces-nodes',
          note: NEW_FAMILY,
        })),
      }),
    },
  ),

  ...under(
    '/subnetSelectorTerms',
    selector(
      entries(
        'Subnets',
        'Nodes start in any subnet that a term matches.',
        'term',
        reselects('narrowed', 'in a subnet that is no longer selected'),
      ),
      ['tags', 'id'],
      { '/id': id('subnet-…') },
    ),
  ),
  ...under(
    '/securityGroupSelectorTerms',
    selector(
      entries(
        'Security groups',
        'Nodes get every group that a term matches.',
        'term',
        reselects('members-changed', 'whose groups differ from those now selected'),
      ),
      ['tags', 'id', 'name'],
      { '/id': id('sg-…'), '/name': note('Group name') },
    ),
  ),
  '/associatePublicIPAddress': note('Public IP address', '', { ui: { whenUnset: 'as the subnet says' } }),

  ...under('/blockDeviceMappings', volumes),
  '/instanceStorePolicy': note('Local disks', "RAID0 joins an instance's own disks and gives them to pods.", {
    ui: { whenUnset: 'not used' },
  }),

  '/userData': note(
    'User data',
    "Merged with Karpenter's own start-up settings, in the AMI family's format.",
    {
      'x-sensitive': true,
      ui: { widget: 'code', language: 'shell' },
    },
  ),
  '/kubelet': note('Kubelet settings', 'Such as maxPods, kubeReserved or evictionHard.', {
    ui: { widget: 'yaml' },
  }),

  ...under('/metadataOptions', {
    '': note('Instance metadata', '', {
      ui: { inline: true, order: ['httpEndpoint', 'httpTokens', 'httpPutResponseHopLimit'] },
    }),
    '/httpEndpoint': note('Metadata service', '', ON_OFF),
    '/httpTokens': note(
      'Session tokens',
      '',
      offering({ required: 'Required (IMDSv2)', optional: 'Optional (also IMDSv1)' }),
    ),
    '/httpPutResponseHopLimit': note(
      'Hop limit',
      "With 1, only pods on the host's network reach the service.",
    ),
    '/httpProtocolIPv6': note('Over IPv6', '', ON_OFF),
  }),

  ...under(
    '/capacityReservationSelectorTerms',
    selector(
      entries(
        'Capacity reservations',
        'For NodePools that allow the capacity type "reserved".',
        'term',
        reselects('members-changed', 'in a reservation that is no longer selected'),
      ),
      ['id', 'ownerID', 'instanceMatchCriteria', 'tags'],
      {
        '/id': id('cr-…'),
        '/ownerID': note('Owner account'),
        '/instanceMatchCriteria': note('Eligibility', '', offering({ open: 'Open', targeted: 'Targeted' })),
      },
    ),
  ),
  '/placementGroupSelector': note('Placement group', '', {
    ui: { choices: [{ title: 'Find it by', among: ['name', 'id'] }] },
  }),
  '/placementGroupSelector/name': note('Group name'),
  '/placementGroupSelector/id': id('pg-…'),

  '/detailedMonitoring': note('Detailed monitoring', 'CloudWatch metrics every minute, at extra cost.'),
  '/ipPrefixCount': note(
    'IPv4 prefixes',
    "How many a node's network interface starts with.",
    impact('new-nodes'),
  ),
  '/networkInterfaces': entries(
    'Network interfaces',
    'One must be an ordinary interface at card 0, device 0.',
    'interface',
    { 'x-effect': { comparedAs: 'unordered' } },
  ),
  '/networkInterfaces/*/networkCardIndex': note('Card'),
  '/networkInterfaces/*/deviceIndex': note('Device'),
  '/networkInterfaces/*/interfaceType': note(
    'Type',
    '',
    offering({ interface: 'Ordinary', 'efa-only': 'EFA only' }),
  ),
  '/connectionTracking': note('Idle connections', 'How long a network interface remembers them.'),
  '/connectionTracking/tcpEstablishedTimeout': measure('TCP', '', 'seconds'),
  '/connectionTracking/udpStreamTimeout': measure('UDP streams', '', 'seconds'),
  '/connectionTracking/udpTimeout': measure('Other UDP', '', 'seconds'),
  '/cpuOptions': note('CPU options', '', { ui: { inline: true } }),
  '/cpuOptions/nestedVirtualization': note(
    'Nested virtualization',
    'Limits nodes to the types that have it.',
    ON_OFF,
  ),
  '/context': note('Fleet context', 'Reserved by EC2. Set it only if AWS asks you to.'),
};
