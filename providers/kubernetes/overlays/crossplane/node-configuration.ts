import { getAt } from '#core/pointer.ts';
import { configurationBody } from '../../../castai/code/configuration.ts';
import { configurationSchema } from '../../../castai/schema/configuration.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { listAt, textAt } from '../../../kit/read.ts';
import { expectedValues, suggestingAt, valuesIn } from '../notes.ts';
import { note, type Overlay } from '../overlay.ts';
import { notesFromCastai } from './from-castai.ts';
import {
  annotationEffect,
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

const CLOUDS = ['eks', 'aks', 'gke', 'kops'];

const parameters = notesFromCastai(configurationSchema, configurationBody, {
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
  '/subnets': { ui: { required: true }, 'x-advice': { minItems: 1 } },
  '/minDiskSize': { 'x-advice': { multipleOf: 1 } },
  '/sshPublicKey': { ui: { widget: undefined, language: undefined, encoding: undefined } },
  // The provider's Terraform schema (config/schema.json) needs both; the CRD does not.
  '/eks/*': { 'x-advice': { required: ['instanceProfileArn', 'securityGroups'] } },
  '/eks/*/instanceProfileArn': { ui: { required: true } },
  '/eks/*/securityGroups': { ui: { required: true } },
  '/aks/*/ephemeralOsDisk/*/cache': note(
    'Cache',
    '',
    expectedValues({ ReadOnly: 'Read only', ReadWrite: 'Read and write' }),
  ),
  '/aks/*/loadbalancers/*/name': { description: '' },
  '/gke/*/maxPodsPerNode': { title: 'Pods per node' },
});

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
          (listAt(object, `${FOR_PROVIDER}/${cloud}`).length > 0 && parameters[`/${cloud}`]?.title) || [],
      ),
    ),
    ...fact('Minimum disk', getAt(object, `${FOR_PROVIDER}/minDiskSize`), { unit: 'GiB' }),
  ],
  // CAST AI's own id, by which a template names it.
  aliases: (configuration) =>
    ['/status/atProvider/id', '/metadata/annotations/crossplane.io~1external-name'].flatMap(
      (path) => textAt(configuration, path) ?? [],
    ),
  async suggest(cluster) {
    const path = `${FOR_PROVIDER}/clusterId`;
    return { fields: suggestingAt(path, valuesIn(await cluster.objectsOf(NODE_CONFIGURATIONS), path)) };
  },
  review: externalNameIssues,
  updateEffect: annotationEffect,
  deleteEffect: (document) => deletionOf(document, 'node configuration'),
};
