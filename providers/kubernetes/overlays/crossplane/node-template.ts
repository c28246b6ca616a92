import { getAt } from '#core/pointer.ts';
import { fact } from '../../../kit/facts.ts';
import { taintEffects } from '../../../kit/kubernetes-syntax.ts';
import { impact } from '../../../kit/schema.ts';
import { textAt } from '../../read.ts';
import { entries, expecting, measure, suggestingAt, valuesIn } from '../notes.ts';
import { note, under, type Notes, type Overlay } from '../overlay.ts';
import { constraintNotes } from './constraints.ts';
import {
  clusterNotes,
  deletionOf,
  externalNameIssues,
  FOR_PROVIDER,
  forProvider,
  KEEPS_ITS_NAME,
  managedNotes,
  managedSections,
  reference,
  single,
} from './managed.ts';
import { NODE_CONFIGURATIONS } from './node-configuration.ts';

const parameters: Notes = {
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
  '/configurationId': note('Node configuration', 'Gives the nodes their image, disk and network.', {
    ui: { whenUnset: "the cluster's default" },
  }),
  ...reference('configurationId', 'Configuration', 'NodeConfiguration'),
  '/isEnabled': note('Enabled', 'The autoscaler starts nodes only from enabled templates.'),
  '/isDefault': note('Default template', 'Serves pods that select no template.'),
  '/constraints': single('Constraints', 'Which machines the autoscaler may choose.'),
  ...under('/constraints/*', constraintNotes),
  '/customLabels': entries('Node labels', '', 'label'),
  '/shouldTaint': note('Taint the nodes', "With no taints of your own, they get CAST AI's template taint."),
  '/customTaints': entries('Taints', '', 'taint'),
  '/customTaints/*': { ui: { order: ['key', 'value', 'effect'] } },
  '/customTaints/*/key': note('Key'),
  '/customTaints/*/value': note('Value'),
  '/customTaints/*/effect': note(
    'Effect',
    '',
    expecting(taintEffects.filter(({ value }) => value !== 'PreferNoSchedule')),
  ),
  '/rebalancingConfigMinNodes': measure('Kept when rebalancing', '', 'nodes', { 'x-advice': { minimum: 0 } }),
  '/clmEnabled': note('Container live migration'),
  '/customInstancesEnabled': note('Custom machine types', 'On Google Cloud only.'),
  '/customInstancesWithExtendedMemoryEnabled': note(
    'Custom types with extended memory',
    'On Google Cloud only.',
  ),
  '/gpu': single('GPU sharing'),
  ...under('/gpu/*', {
    '': { ui: { order: ['enableTimeSharing'] } },
    '/enableTimeSharing': note('Time-sharing'),
    '/defaultSharedClientsPerGpu': note('Clients per GPU'),
    '/sharingConfiguration': entries('For particular GPUs', '', 'GPU'),
    '/sharingConfiguration/*/gpuName': note('GPU'),
    '/sharingConfiguration/*/sharedClientsPerGpu': note('Clients'),
  }),
};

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
  deleteEffect: (document) => deletionOf(document, 'node template'),
};
