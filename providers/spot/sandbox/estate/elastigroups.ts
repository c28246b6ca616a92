import type { Group } from '../state.ts';
import { SET_SECRET } from '../vault.ts';
import { REGION } from './beanstalk.ts';
import { ec2Id, groupAt, type Site } from './build.ts';

const aws: Site = { kind: 'aws-group', zones: [`${REGION}a`, `${REGION}b`], machineId: ec2Id };
const machineId: Site['machineId'] = (group, digits) => `${group}-${digits.slice(0, 8)}`;
const gcp: Site = { kind: 'gcp-group', zones: ['europe-west1-b', 'europe-west1-c'], machineId };
const azure: Site = { kind: 'azure-group', zones: ['1', '2'], machineId };

const bash = (command: string): string => btoa(`#!/bin/bash\n${command}\n`);

export const elastigroups = (): Group[] => [
  groupAt(
    aws,
    'sig-c1c1c101',
    {
      name: 'build-agents',
      region: REGION,
      capacity: { minimum: 1, target: 3, maximum: 10, unit: 'instance' },
      strategy: {
        risk: 100,
        availabilityVsCost: 'balanced',
        fallbackToOd: true,
        persistence: { shouldPersistBlockDevices: true },
      },
      compute: {
        product: 'Linux/UNIX (Amazon VPC)',
        instanceTypes: { ondemand: 'c6i.xlarge', spot: ['c6i.xlarge', 'c6a.xlarge', 'c5.xlarge'] },
        availabilityZones: aws.zones.map((name, index) => ({
          name,
          subnetIds: [`subnet-0c1c1c0${index + 1}`],
        })),
        launchSpecification: {
          imageId: 'ami-0c1c1c101c0de0001',
          securityGroupIds: ['sg-0c1c1c101'],
          monitoring: false,
          healthCheckType: 'EC2',
          userData: bash('/opt/agent/register'),
        },
      },
      thirdPartiesIntegration: { nomad: { masterHost: '10.0.8.4', masterPort: 4646, aclToken: SET_SECRET } },
    },
    [2, 'c6a.xlarge', 'spot'],
    [1, 'c6i.xlarge', 'spot'],
  ),
  groupAt(
    gcp,
    'sig-9c900101',
    {
      name: 'transcoders',
      capacity: { minimum: 0, target: 2, maximum: 8 },
      strategy: { preemptiblePercentage: 100, fallbackToOd: true, provisioningModel: 'SPOT' },
      compute: {
        availabilityZones: [...gcp.zones],
        subnets: [{ region: 'europe-west1', subnetNames: ['default'] }],
        instanceTypes: { ondemand: 'n2-standard-4', preemptible: ['n2-standard-4', 'n2d-standard-4'] },
        launchSpecification: {
          disks: [
            {
              boot: true,
              autoDelete: true,
              initializeParams: {
                diskSizeGb: 50,
                sourceImage: 'projects/debian-cloud/global/images/family/debian-12',
              },
            },
          ],
          networkInterfaces: [{ network: 'default' }],
          startupScript: bash('systemctl start transcoder'),
          metadata: [{ key: 'queue', value: 'amqp://queue.internal/videos' }],
        },
      },
    },
    [2, 'n2d-standard-4', 'spot'],
  ),
  groupAt(
    azure,
    'sig-a2e00101',
    {
      name: 'thumbnailers',
      region: 'westeurope',
      resourceGroupName: 'storefront',
      capacity: { minimum: 1, target: 2, maximum: 6 },
      strategy: { spotPercentage: 50, fallbackToOd: true, drainingTimeout: 120 },
      compute: {
        os: 'Linux',
        zones: [...azure.zones],
        vmSizes: { odSizes: ['standard_d4s_v5'], spotSizes: ['standard_d4s_v5', 'standard_d4as_v5'] },
        launchSpecification: {
          image: {
            marketplace: {
              publisher: 'Canonical',
              offer: 'ubuntu-24_04-lts',
              sku: 'server',
              version: 'latest',
            },
          },
          network: {
            virtualNetworkName: 'storefront',
            resourceGroupName: 'storefront',
            networkInterfaces: [{ subnetName: 'workers', isPrimary: true, assignPublicIp: false }],
          },
          login: { userName: 'deploy', password: SET_SECRET },
          customData: bash('systemctl start thumbnailer'),
        },
      },
    },
    [1, 'standard_d4as_v5', 'spot'],
    [1, 'standard_d4s_v5', 'on-demand'],
  ),
];
