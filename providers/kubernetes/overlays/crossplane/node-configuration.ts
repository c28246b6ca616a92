import { getAt } from '#core/pointer.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { listAt } from '../../read.ts';
import { advising, entries, expecting, measure, suggestingAt, valuesIn } from '../notes.ts';
import { note, type Note, type Notes, type Overlay } from '../overlay.ts';
import { cloudNotes, CLOUDS } from './clouds.ts';
import {
  clusterNotes,
  deletionOf,
  externalNameIssues,
  FOR_PROVIDER,
  forProvider,
  KEEPS_ITS_NAME,
  managedNotes,
  managedSections,
} from './managed.ts';

export const NODE_CONFIGURATIONS = 'nodeconfigurations.castai.upbound.io';

const jsonText = (title: string): Note =>
  note(title, 'Only the settings to override, as JSON. For EKS.', {
    ui: { widget: 'code', language: 'json' },
  });

const parameters: Notes = {
  '': {
    ui: { order: ['name', 'clusterId', 'subnets'], choices: [{ title: 'Cluster type', among: CLOUDS }] },
    ...impact('new-nodes', {
      likely: true,
      note: 'Running nodes keep their settings until they are replaced.',
    }),
  },
  '/name': note('Name at CAST AI', 'Unique within the cluster.', {
    ui: { required: true },
    warnings: [KEEPS_ITS_NAME],
  }),
  ...clusterNotes,
  '/subnets': entries('Subnets', 'The IDs of the subnets that nodes may start in.', 'subnet', {
    ui: { required: true },
  }),
  '/tags': entries('Cloud tags', 'Put on each instance.', 'tag'),
  '/image': note('Image', '', { ui: { whenUnset: 'the newest of the image family' } }),
  '/minDiskSize': measure('Minimum disk size', '', 'GiB', {
    ui: { whenUnset: '100' },
    'x-advice': { minimum: 30, maximum: 65_536, multipleOf: 1 },
  }),
  '/diskCpuRatio': measure('Extra disk per vCPU', '', 'GiB', {
    ui: { whenUnset: '0' },
    'x-advice': { minimum: 0 },
  }),
  '/drainTimeoutSec': measure('Drain time-out', '', 'seconds', {
    ui: { whenUnset: '0' },
    ...advising(0, 10_800),
  }),
  '/sshPublicKey': note('SSH public key'),
  '/initScript': note(
    'Init script',
    'Runs as each node starts. It is stored as base64. Keep secrets out of it.',
    {
      'x-sensitive': true,
      ui: { widget: 'code', language: 'shell', encoding: 'base64' },
    },
  ),
  '/containerRuntime': note(
    'Container runtime',
    'For EKS.',
    expecting({ containerd: 'containerd', dockerd: 'dockerd' }),
  ),
  '/kubeletConfig': jsonText('Kubelet settings'),
  '/dockerConfig': jsonText('Docker settings'),
  ...cloudNotes,
};

export const nodeConfiguration: Overlay = {
  id: NODE_CONFIGURATIONS,
  version: 'v1alpha1',
  description: "The image, disk, network and start-up of CAST AI's nodes, managed through Crossplane.",
  fields: managedNotes(parameters),
  sections: [
    { title: 'General', fields: forProvider('name', 'clusterId', 'subnets', 'tags') },
    { title: 'Image and disk', fields: forProvider('image', 'minDiskSize', 'diskCpuRatio') },
    { title: 'Cloud', fields: forProvider(...CLOUDS) },
    {
      title: 'Start-up',
      fields: forProvider(
        'initScript',
        'kubeletConfig',
        'containerRuntime',
        'dockerConfig',
        'sshPublicKey',
        'drainTimeoutSec',
      ),
    },
    ...managedSections('clusterId'),
  ],
  sensitiveStatus: ['/status/atProvider/initScript'],
  facts: (object) => [
    ...fact(
      'Cluster type',
      CLOUDS.flatMap(
        (cloud) =>
          (listAt(object, `${FOR_PROVIDER}/${cloud}`).length > 0 && cloudNotes[`/${cloud}`]?.title) || [],
      ),
    ),
    ...fact('Minimum disk', getAt(object, `${FOR_PROVIDER}/minDiskSize`), { unit: 'GiB' }),
  ],
  async suggest(cluster) {
    const path = `${FOR_PROVIDER}/clusterId`;
    return { fields: suggestingAt(path, valuesIn(await cluster.objectsOf(NODE_CONFIGURATIONS), path)) };
  },
  review: externalNameIssues,
  deleteEffect: (document) => deletionOf(document, 'node configuration'),
};
