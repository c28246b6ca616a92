import type { JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import { INTEGRATION } from '../../beanstalk/paths.ts';
import type { Group } from '../state.ts';
import { SET_SECRET } from '../vault.ts';
import { ec2Id, groupAt, type Site } from './build.ts';

export const REGION = 'eu-west-1';

interface Environment {
  id: string;
  name: string;
}

const billing = { id: 'e-b1ll1ng001', name: 'billing-portal' };
/** No group runs it yet, so there is something to import. */
const partners = { id: 'e-partner001', name: 'partner-api' };
export const ENVIRONMENTS: Environment[] = [billing, partners];

const site: Site = { kind: 'beanstalk-group', zones: [`${REGION}a`, `${REGION}b`], machineId: ec2Id };

export const importOf = ({ id, name }: Environment): JsonObject & { name: string } => ({
  name,
  region: REGION,
  capacity: { minimum: 1, target: 2, maximum: 4, unit: 'instance' },
  strategy: { risk: 100, availabilityVsCost: 'balanced', fallbackToOd: true, drainingTimeout: 120 },
  compute: {
    product: 'Linux/UNIX (Amazon VPC)',
    instanceTypes: { ondemand: 'm5.large', spot: ['m5.large', 'm5a.large', 'm6i.large'] },
    availabilityZones: site.zones.map((zone, index) => ({
      name: zone,
      subnetIds: [`subnet-0b5a1c0${index + 1}`],
    })),
    launchSpecification: {
      imageId: 'ami-0be4a57a1c0de0001',
      securityGroupIds: ['sg-0be4a57a1'],
      monitoring: false,
      healthCheckType: 'TARGET_GROUP',
      healthCheckGracePeriod: 300,
      iamRole: { name: 'aws-elasticbeanstalk-ec2-role' },
      userData: btoa(`#!/bin/bash\n/opt/elasticbeanstalk/bin/bootstrap ${name}\n`),
      tags: [{ tagKey: 'elasticbeanstalk:environment-name', tagValue: name }],
    },
  },
  thirdPartiesIntegration: {
    elasticBeanstalk: { environmentId: id },
    jenkins: { connectionMethod: { jnlp: { masterIP: '10.0.4.12', userName: 'deploy', token: SET_SECRET } } },
  },
});

const settings = {
  environmentId: billing.id,
  deploymentPreferences: {
    automaticRoll: false,
    batchSizePercentage: 25,
    gracePeriod: 300,
    strategy: { action: 'REPLACE_SERVER', shouldDrainInstances: true },
  },
  managedActions: {
    platformUpdate: { performAt: 'timeWindow', timeWindow: 'Sun:02:00-Sun:04:00', updateLevel: 'patch' },
  },
};

const tasks: JsonObject[] = [
  {
    taskType: 'scale',
    isEnabled: true,
    cronExpression: '0 6 * * 1-5',
    scaleMinCapacity: 4,
    scaleTargetCapacity: 4,
  },
  { taskType: 'backup_ami', isEnabled: true, frequency: 'weekly' },
];

export const beanstalkGroups = (): Group[] => [
  groupAt(
    site,
    'sig-be4a5701',
    {
      ...setAt(importOf(billing), INTEGRATION, settings),
      capacity: { minimum: 2, target: 4, maximum: 8, unit: 'instance' },
      scheduling: { tasks },
    },
    [3, 'm5a.large', 'spot'],
    [1, 'm5.large', 'on-demand'],
  ),
];
