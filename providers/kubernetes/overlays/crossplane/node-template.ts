import { getAt } from '#core/pointer.ts';
import { templateBody } from '../../../castai/code/template.ts';
import { castFamilyOptions } from '../../../castai/families.ts';
import { templateSchema } from '../../../castai/schema/template.ts';
import { fact } from '../../../kit/facts.ts';
import { impact } from '../../../kit/schema.ts';
import { textAt } from '../../../kit/read.ts';
import { advisedRange, expectedValues, offering, suggestingAt, valuesIn } from '../notes.ts';
import { note, under, type Note, type Notes, type Overlay } from '../overlay.ts';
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
  reference,
} from './managed.ts';
import { NODE_CONFIGURATIONS } from './node-configuration.ts';

/** Shown only where it is already set. */
const superseded = (title: string): Note =>
  note(title, 'Superseded by the three-way setting.', {
    deprecated: true,
    ui: { options: undefined, whenUnset: undefined, showWhen: { field: 'spot', is: [] } },
  });

/** The resource does not say which cloud its cluster is on. */
const families = offering(castFamilyOptions(['aws', 'gcp', 'azure']));

/** Where Terraform's constraints differ from CAST AI's. It writes 0 for no limit, and "" for no choice. */
const constraints: Notes = {
  '/instanceFamilies/*/include/*': families,
  '/instanceFamilies/*/exclude/*': families,
  '/customPriority/*/instanceFamilies/*': families,
  '/minCpu': advisedRange(0),
  '/maxCpu': advisedRange(0),
  '/minMemory': advisedRange(0),
  '/maxMemory': advisedRange(0),
  '/burstableInstances': { 'x-advice': { enum: undefined } },
  '/customerSpecific': { 'x-advice': { enum: undefined } },
  '/bareMetal': expectedValues({ true: 'Only these', false: 'None of these', unspecified: 'Either' }),
  '/computeOptimized': superseded('Compute optimised (old)'),
  '/storageOptimized': superseded('Storage optimised (old)'),
};

const parameters = notesFromCastai(templateSchema, templateBody, {
  '': {
    ui: { order: ['name', 'clusterId', 'configurationId'] },
    ...impact('new-nodes', {
      likely: true,
      note: 'Running nodes stay until they are replaced or rebalanced.',
    }),
    warnings: [
      {
        rule: '!has(self.customTaints) || size(self.customTaints) == 0 || (has(self.shouldTaint) && self.shouldTaint)',
        message: 'Custom taints apply only while "Taint the nodes" is on.',
        fieldPath: '.customTaints',
      },
    ],
  },
  '/name': note('Name at CAST AI', 'Pods select the template by this name.', {
    ui: { required: true },
    warnings: [KEEPS_ITS_NAME],
    ...impact('unknown', {
      note: 'CAST AI knows a template by its name, and so do the pods that select it.',
    }),
  }),
  ...clusterNotes,
  ...reference('configurationId', 'Configuration', 'NodeConfiguration'),
  ...under('/constraints/*', constraints),
  '/gpu/*/defaultSharedClientsPerGpu': advisedRange(0),
  '/gpu/*/enableTimeSharing': { description: '' },
  '/gpu/*/sharingConfiguration/*/gpuName': note('GPU model'),
});

export const nodeTemplate: Overlay = {
  id: 'nodetemplates.castai.upbound.io',
  version: 'v1alpha1',
  description: "Which machines CAST AI's autoscaler may choose, managed through Crossplane.",
  fields: managedNotes(parameters),
  sections: [
    {
      title: 'General',
      fields: forProvider('name', 'clusterId', 'configurationId', 'isEnabled', 'isDefault'),
    },
    { title: 'Machines', fields: forProvider('constraints') },
    { title: 'Nodes', fields: forProvider('customLabels', 'shouldTaint', 'customTaints') },
    {
      title: 'Advanced',
      fields: forProvider(
        'rebalancingConfigMinNodes',
        'clmEnabled',
        'customInstancesEnabled',
        'customInstancesWithExtendedMemoryEnabled',
        'gpu',
      ),
      folded: true,
    },
    ...managedSections('clusterId', 'configurationId'),
  ],
  facts(object) {
    const constraint = (key: string): ReturnType<typeof getAt> =>
      getAt(object, `${FOR_PROVIDER}/constraints/0/${key}`);
    const capacity = Object.entries({ spot: 'spot', onDemand: 'on-demand' }).filter(([key]) =>
      constraint(key),
    );
    return [
      ...fact(
        'Capacity',
        capacity.map(([, word]) => word),
      ),
      ...fact('Architectures', constraint('architectures')),
    ];
  },
  uses(template) {
    // Once Crossplane has resolved a reference, it writes the id, and from then on the id decides.
    const id =
      textAt(template, `${FOR_PROVIDER}/configurationId`) ??
      textAt(template, `${FOR_PROVIDER}/configurationIdRef/name`);
    return id ? [{ kind: NODE_CONFIGURATIONS, id }] : [];
  },
  async suggest(cluster) {
    const configurations = (await cluster.objectsOf(NODE_CONFIGURATIONS)) ?? [];
    const ids = configurations.flatMap((configuration) => {
      const value = textAt(configuration, '/status/atProvider/id');
      return value ? { value, label: textAt(configuration, '/metadata/name') } : [];
    });
    return {
      fields: under(FOR_PROVIDER, {
        ...suggestingAt('/clusterId', valuesIn(configurations, `${FOR_PROVIDER}/clusterId`)),
        ...suggestingAt('/configurationId', ids),
        ...suggestingAt('/configurationIdRef/name', valuesIn(configurations, '/metadata/name')),
      }),
    };
  },
  review: externalNameIssues,
  updateEffect: annotationEffect,
  deleteEffect: (document) => deletionOf(document, 'node template'),
};
