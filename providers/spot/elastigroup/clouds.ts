import type { KindSummary } from '#core/api/kinds.ts';
import { isObject, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { GROUPS, INTEGRATION } from '../beanstalk/paths.ts';
import { beanstalkMachines } from '../machines/beanstalk.ts';
import { azureGroupMachines, gcpGroupMachines } from '../machines/elastigroups.ts';
import { nodeOf } from '../nodes.ts';
import { tagOptions } from '../options.ts';
import { awsGroupSchema } from '../schemas/elastigroups/aws.ts';
import { azureGroupSchema } from '../schemas/elastigroups/azure.ts';
import { gcpGroupSchema } from '../schemas/elastigroups/gcp.ts';
import { objectsAt } from '../wire.ts';
import { deleteOptions, deletionWith } from './deletion.ts';
import type { Elastigroup } from './kind.ts';

const summaryOf = (id: string, cloud: string, what: string): KindSummary => ({
  id,
  title: `${cloud} Elastigroup`,
  pluralTitle: `${cloud} Elastigroups`,
  description: `A group of ${what} that Spot keeps at a size, on spot capacity where it can.`,
});

export const isBeanstalk = (item: JsonObject): boolean => isObject(getAt(item, INTEGRATION));

/** What holds for a Beanstalk group too. */
export const onAws = {
  path: GROUPS,
  // The OpenAPI file requires the name in every update.
  repeatsName: true,
  share: '/strategy/risk',
  spotTypes: '/compute/instanceTypes/spot',
  machines: beanstalkMachines,
  // An instance's status has no life cycle, but only a spot instance has a spot request.
  instances: (items) =>
    items.map((item) => ({ ...nodeOf(item), lifecycle: item.spotInstanceRequestId ? 'spot' : 'on-demand' })),
} satisfies Partial<Elastigroup>;

export const awsGroup: Elastigroup = {
  ...onAws,
  summary: summaryOf('aws-group', 'AWS', 'EC2 instances'),
  schema: awsGroupSchema,
  includes: (item) => !isBeanstalk(item),
  options: { update: tagOptions, delete: deleteOptions },
  deletion: (_current, options) => deletionWith(options),
};

export const gcpGroup: Elastigroup = {
  summary: summaryOf('gcp-group', 'GCP', 'Compute Engine VMs'),
  schema: gcpGroupSchema,
  path: ['gcp', 'gce', 'group'],
  share: '/strategy/preemptiblePercentage',
  spotTypes: '/compute/instanceTypes/preemptible',
  machines: gcpGroupMachines,
  instances: (items) => items.map(nodeOf),
};

export const azureGroup: Elastigroup = {
  summary: summaryOf('azure-group', 'Azure', 'Azure VMs'),
  schema: azureGroupSchema,
  path: ['azure', 'compute', 'group'],
  share: '/strategy/spotPercentage',
  spotTypes: '/compute/vmSizes/spotSizes',
  machines: azureGroupMachines,
  instances: (items) => items.flatMap((item) => objectsAt(item, '/vms')).map(nodeOf),
};

export const ELASTIGROUPS = [awsGroup, gcpGroup, azureGroup];
