import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, integer, keyedBy, list, suggesting, text } from '../../../kit/schema.ts';
import { inline } from '../common.ts';
import { has, neededWhen } from '../rules.ts';

const VOLUME_TYPES = {
  gp3: 'gp3, general-purpose SSD',
  gp2: 'gp2, older general-purpose SSD',
  io2: 'io2, provisioned IOPS',
  io1: 'io1, older provisioned IOPS',
  st1: 'st1, throughput HDD',
  sc1: 'sc1, cold HDD',
  standard: 'Magnetic',
};

const growing = (title: string, unit: string, resource: Schema): Schema =>
  block(
    title,
    'A base amount, plus so much for each unit of the instance.',
    {
      baseSize: integer('Base', '', { ui: { unit } }),
      sizePerResourceUnit: integer('Added per unit', '', { ui: { unit } }),
      resource: { ...resource, title: 'Unit' },
    },
    { required: ['baseSize', 'resource', 'sizePerResourceUnit'] },
  );

/** ECS groups cannot scale IOPS with the instance, and an Elastigroup spells `memory` in capitals. */
export function blockDeviceMappings({
  dynamicIops,
  memory = 'memory',
}: {
  dynamicIops: boolean;
  memory?: string;
}): Schema {
  const volume = {
    volumeType: choice('Volume type', '', VOLUME_TYPES),
    volumeSize: integer('Fixed size', "At least that of the image's snapshot.", {
      minimum: 1,
      ui: { unit: 'GB' },
    }),
    dynamicVolumeSize: growing('Size by instance', 'GB', suggesting({ CPU: 'vCPU' })),
    iops: integer('Fixed IOPS', '', { minimum: 0 }),
    ...(dynamicIops && {
      dynamicIops: growing(
        'IOPS by instance',
        'IOPS',
        choice('Unit', '', { CPU: 'vCPU', [memory]: 'Memory' }),
      ),
    }),
    throughput: integer('Throughput', '', {
      minimum: 125,
      maximum: 1000,
      ui: { unit: 'MiB/s', showWhen: { field: 'volumeType', is: ['gp3'] } },
    }),
    encrypted: flag('Encrypted'),
    kmsKeyId: text('KMS key', '', { ui: { showWhen: { field: 'encrypted', is: [true] } } }),
    snapshotId: text('Snapshot'),
    deleteOnTermination: flag('Delete with the instance'),
  };
  const needsType = (field: string) =>
    neededWhen(has(field), 'volumeType', 'An amount that follows the instance needs a volume type.');
  const ebs = inline('EBS volume', volume, {
    ui: {
      choices: [
        { title: 'Size', among: ['volumeSize', 'dynamicVolumeSize'] },
        ...(dynamicIops ? [{ title: 'IOPS', among: ['iops', 'dynamicIops'] }] : []),
      ],
    },
    'x-kubernetes-validations': [
      ...(dynamicIops ? ['dynamicVolumeSize', 'dynamicIops'].map(needsType) : []),
      {
        rule: "!has(self.throughput) || !has(self.volumeType) || self.volumeType == 'gp3'",
        message: 'Only a gp3 volume has a throughput setting.',
        fieldPath: '.throughput',
      },
    ],
  });
  const deviceName = text('Device', '', { ui: { placeholder: '/dev/xvda' } });
  return list('Block devices', '', block('Device', '', { deviceName, ebs }, { required: ['deviceName'] }), {
    minItems: 1,
    ...keyedBy('deviceName'),
    ui: { itemName: 'device' },
  });
}
