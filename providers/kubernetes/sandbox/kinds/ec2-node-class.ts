import type { Schema } from '#core/schema/types.ts';
import { listAt, textAt } from '../../../kit/read.ts';
import {
  array,
  boolean,
  column,
  condition,
  conditionColumn,
  integer,
  matching,
  object,
  oneOf,
  rules,
  string,
  stringMap,
  type Definition,
} from '../definition.ts';

export const ZONES = ['eu-central-1a', 'eu-central-1b', 'eu-central-1c'];

/** Subnets are tagged with the name of a cluster that still exists. */
const LIVE_CLUSTER = /-(prod|staging|dev)$/;

const SWITCH = ['enabled', 'disabled'];

function terms(ways: Record<string, Schema>, more: Schema = {}): Schema {
  const properties = { ...ways, tags: stringMap };
  const given = Object.keys(properties).map((key) => `has(self.${key})`);
  const term = object(properties, rules({ 'A term must select by something': given.join(' || ') }));
  return array(term, { minItems: 1, maxItems: 30, ...more });
}

const ebs = object(
  {
    volumeSize: matching('^[1-9][0-9]*(Gi?|Ti?)$'),
    volumeType: oneOf(['standard', 'io1', 'io2', 'gp2', 'sc1', 'st1', 'gp3']),
    iops: integer(),
    throughput: integer(),
    encrypted: boolean,
    kmsKeyID: string,
    deleteOnTermination: boolean,
    snapshotID: string,
  },
  rules({ 'A volume needs a size or a snapshot': 'has(self.volumeSize) || has(self.snapshotID)' }),
);

export const ec2NodeClasses: Definition = {
  type: {
    group: 'karpenter.k8s.aws',
    version: 'v1',
    plural: 'ec2nodeclasses',
    kind: 'EC2NodeClass',
    namespaced: false,
  },
  spec: object(
    {
      role: string,
      instanceProfile: string,
      tags: {
        ...stringMap,
        ...rules({
          'Tags under kubernetes.io/cluster are reserved':
            "!self.exists(key, key.startsWith('kubernetes.io/cluster'))",
        }),
      },
      amiFamily: oneOf([
        'AL2',
        'AL2023',
        'Bottlerocket',
        'Custom',
        'Windows2019',
        'Windows2022',
        'Windows2025',
      ]),
      amiSelectorTerms: terms(
        {
          alias: matching('^(al2|al2023|bottlerocket|windows20[0-9]{2})@.+$'),
          id: matching('^ami-[0-9a-z]+$'),
          name: string,
          owner: string,
        },
        rules({ 'An alias must be the only term': 'size(self) == 1 || self.all(term, !has(term.alias))' }),
      ),
      subnetSelectorTerms: terms({ id: matching('^subnet-[0-9a-z]+$') }),
      securityGroupSelectorTerms: terms({ id: matching('^sg-[0-9a-z]+$'), name: string }),
      associatePublicIPAddress: boolean,
      blockDeviceMappings: array(object({ deviceName: string, rootVolume: boolean, ebs }), { maxItems: 50 }),
      instanceStorePolicy: oneOf(['RAID0']),
      userData: string,
      kubelet: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
      metadataOptions: object(
        {
          httpEndpoint: oneOf(SWITCH, { default: 'enabled' }),
          httpProtocolIPv6: oneOf(SWITCH, { default: 'disabled' }),
          httpPutResponseHopLimit: integer({ minimum: 1, maximum: 64, default: 1 }),
          httpTokens: oneOf(['required', 'optional'], { default: 'required' }),
        },
        { default: {} },
      ),
      detailedMonitoring: boolean,
      ipPrefixCount: integer({ minimum: 0 }),
    },
    {
      required: ['amiSelectorTerms', 'securityGroupSelectorTerms', 'subnetSelectorTerms'],
      ...rules({
        'Give either a role or an instance profile': 'has(self.role) != has(self.instanceProfile)',
        'amiFamily is needed when no alias is given':
          'has(self.amiFamily) || self.amiSelectorTerms.exists(term, has(term.alias))',
      }),
    },
  ),
  columns: [conditionColumn('Ready', 'Ready'), column('Role', '/spec/role', 1)],
  finalizer: 'karpenter.k8s.aws/termination',
  reconcile(nodeClass) {
    const found = listAt(nodeClass, '/spec/subnetSelectorTerms').some(
      (term) => textAt(term, '/id') ?? LIVE_CLUSTER.test(textAt(term, '/tags/karpenter.sh~1discovery') ?? ''),
    );
    const fault = found ? undefined : 'No subnet matches the subnet terms.';
    return {
      conditions: [
        ...['AMIsReady', 'SecurityGroupsReady'].map((type) => condition(nodeClass, type, type)),
        ...['SubnetsReady', 'Ready'].map((type) =>
          condition(nodeClass, type, found ? type : 'SubnetsNotFound', fault),
        ),
      ],
      securityGroups: [{ id: 'sg-04c1f7a9e2b6d3580', name: 'shop-prod-nodes' }],
      subnets: found ? ZONES.map((zone, index) => ({ id: `subnet-0b7e51c94a2f6d30${index}`, zone })) : [],
    };
  },
};
