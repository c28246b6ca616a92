import type { Cloud } from '#core/machines/catalog.ts';
import type { Schema } from '#core/schema/types.ts';
import { textOf } from '../../kit/facts.ts';
import { labelKey, labelValue, taintEffects } from '../../kit/kubernetes-syntax.ts';
import { block, choice, flag, impact, list, map, set, text } from '../../kit/schema.ts';
import type { Configuration } from '../shapes.ts';
import { DISTINCT_TAINTS } from '../taints.ts';
import { constraintsFor } from './constraints.ts';
import { count, forNewNodes, name, offering, onlyIf, onlyWhileSet } from './parts.ts';
import { sections } from './template-sections.ts';

/** What one cluster adds to the form. Without a cloud, every cloud's fields are offered. */
export interface TemplateContext {
  cloud?: Cloud;
  zones?: string[];
  configurations?: Configuration[];
}

const off = { default: false };
const inline = { ui: { inline: true } };

function configurationId(configurations: Configuration[] = []): Schema {
  const [title, description] = ['Node configuration', 'How its machines are set up.'];
  const ui = { whenUnset: "The cluster's default" };
  const options = configurations.map((configuration) => ({
    value: configuration.id,
    label: textOf(configuration.name),
    description: configuration.default === true ? "The cluster's default" : undefined,
  }));
  return options.length > 0 ? choice(title, description, options, { ui }) : text(title, description, { ui });
}

const taint = block(
  'Taint',
  '',
  {
    key: text('Key', '', { ...labelKey, ui: { placeholder: 'example.com/dedicated' } }),
    value: text('Value', '', labelValue),
    effect: choice(
      'Effect',
      '',
      taintEffects.filter(({ value }) => value !== 'PreferNoSchedule'),
      { default: 'NoSchedule' },
    ),
  },
  { required: ['key'] },
);

const gpuSharing = (cloud: Cloud | undefined): Schema =>
  block('GPU sharing', 'Lets several pods use one GPU.', {
    sharingStrategy: choice('Strategy', '', {
      GPU_SHARING_STRATEGY_TIME_SLICING: 'Time slicing',
      GPU_SHARING_STRATEGY_MPS: 'Multi-process service',
    }),
    defaultSharedClientsPerGpu: count('Pods per GPU', '', { minimum: 1 }),
    sharingConfiguration: map(
      'Pods per GPU, by model',
      '',
      block('GPU model', '', { sharedClientsPerGpu: count('Pods per GPU', '', { minimum: 1 }) }),
      { ui: { itemName: 'GPU model' } },
    ),
    userManagedGpuDrivers: onlyIf(
      !cloud || cloud === 'gcp',
      flag('Own drivers', 'You install the GPU drivers, not GKE.'),
    ),
    enableTimeSharing: onlyWhileSet(flag('Time sharing', 'Choose a strategy instead.', { deprecated: true })),
  });

const multiplier = text('Multiplier', '', {
  pattern: '^[0-9]+(\\.[0-9]+)?$',
  ui: { placeholder: '1.20', patternHint: 'Use a multiplier such as 0.85 or 1.20.' },
});

const edgeLocation = block('Edge location', '', {
  edgeLocationId: text('Location ID'),
  edgeConfigId: text('Configuration ID'),
});

function fieldsOf({ cloud, zones = [], configurations }: TemplateContext): Record<string, Schema> {
  const atGoogle = (schema: Schema) => onlyIf(!cloud || cloud === 'gcp', schema);
  return {
    name,
    isDefault: flag('Default template', 'True only for default-by-castai.', { ui: { widget: 'hidden' } }),
    isEnabled: flag('Enabled', 'Lets the autoscaler buy nodes from this template.'),
    configurationId: configurationId(configurations),
    constraints: constraintsFor(cloud, zones),
    customLabels: map(
      'Labels',
      'Put on every new node.',
      { type: 'string', ...labelValue },
      {
        propertyNames: labelKey,
        ui: { itemName: 'label' },
      },
    ),
    shouldTaint: flag('Taint nodes', "With no taints listed, nodes get CAST AI's standard template taint."),
    customTaints: list('Taints', '', taint, { ui: { itemName: 'taint' }, 'x-advice': DISTINCT_TAINTS }),
    rebalancingConfig: block(
      'Rebalancing',
      '',
      {
        minNodes: count('Minimum nodes after rebalancing', 'It binds rebalancing only, not the autoscaler.', {
          default: 0,
          ui: { unit: 'nodes' },
        }),
      },
      { ...inline, ...impact('none', { likely: true, note: 'It counts from the next rebalancing.' }) },
    ),
    gpu: gpuSharing(cloud),
    priceAdjustmentConfiguration: block(
      'Prices',
      '',
      {
        instanceTypeAdjustments: map(
          'Price adjustments',
          "Multiplies an instance type's price when machines are compared.",
          multiplier,
          { ui: { itemName: 'instance type' } },
        ),
      },
      inline,
    ),
    customInstancesEnabled: atGoogle(
      flag('Custom machine types', 'At GCP, machines sized to fit the pods.', off),
    ),
    customInstancesWithExtendedMemoryEnabled: atGoogle(
      flag('Extended memory', 'For custom machine types at GCP.', off),
    ),
    clmEnabled: flag('Live migration', 'Moves running containers between nodes without a restart.', off),
    clmNetworkingMode: choice(
      'Live migration networking',
      '',
      { default: 'Default', none: 'None', tc: 'Traffic control', cni: 'CNI' },
      { default: 'default', ui: { showWhen: { field: 'clmEnabled', is: [true] } } },
    ),
    stopEnabled: flag('Allow stopping nodes', '', impact('unknown')),
    stuckPodResizeReconciliation: block(
      'Stuck resizes',
      '',
      { enabled: flag('Resolve stuck pod resizes', 'Acts on pods whose resize does not fit their node.') },
      { ...inline, ...impact('unknown', { note: 'CAST AI does not say whether this moves running pods.' }) },
    ),
    edgeLocationConfigs: list('Edge locations', '', edgeLocation, { ui: { itemName: 'edge location' } }),
    edgeLocationIds: onlyWhileSet(
      set('Edge location IDs', 'Use edge locations instead.', offering(), {
        deprecated: true,
        ui: { itemName: 'ID' },
      }),
    ),
  };
}

export function templateSchemaFor(context: TemplateContext): Schema {
  const note = 'Running nodes stay until they are removed or the cluster is rebalanced.';
  return block('Node template', '', forNewNodes(fieldsOf(context), note), {
    required: ['name'],
    ui: { sections },
    'x-kubernetes-validations': [
      {
        // https://github.com/castai/terraform-provider-castai/pull/153
        rule: 'self.?shouldTaint.orValue(false) || size(self.?customTaints.orValue([])) == 0',
        message: 'CAST AI ignores these taints unless "Taint nodes" is on.',
        fieldPath: '.customTaints',
        severity: 'warning',
      },
    ],
  });
}

export const templateSchema = templateSchemaFor({});
