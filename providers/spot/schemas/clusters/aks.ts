import type { Effect, Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, list, set, text } from '../../../kit/schema.ts';
import { aksSchema } from '../aks/index.ts';
import { autoHeadroom, groupName, inline, seconds, timeWindow } from '../common.ts';
import { mayEvict, mayReplace } from '../effects.ts';
import { fieldOf, needing, restated, withFields } from '../reuse.ts';
import {
  basicAutoScaler,
  controllerClusterId,
  fixedText,
  INHERITED,
  logExport,
  respectPdb,
  ROLL_TASK,
  rollSettings,
  scheduling,
} from './common.ts';

export const TEMPLATE = '/virtualNodeGroupTemplate';

// The template is a group without a name, so it has a group's fields, rules and sections.
const { name: _name, ...groupFields } = aksSchema.properties ?? {};

const template = inline(
  'Group template',
  { ...groupFields, availabilityZones: restated(fieldOf(aksSchema, '/availabilityZones')) },
  { 'x-kubernetes-validations': aksSchema['x-kubernetes-validations'] },
);

const templateSections = (aksSchema['x-ui']?.sections ?? []).map((section, index): Section => ({
  ...section,
  ...(index === 0 && { title: 'Group template', description: INHERITED }),
  fields: section.fields.filter((path) => path !== '/name').map((path) => TEMPLATE + path),
}));

const REPLACES_UNHEALTHY = { field: '/health/shouldReplaceUnhealthyInstances', is: [true] };
const unhealthy = (change: Effect): Schema =>
  mayReplace('Ocean replaces the nodes that stay unhealthy.', {
    ...change,
    otherwise: 'none',
    while: [REPLACES_UNHEALTHY],
  });

const health = inline('Health', {
  shouldReplaceUnhealthyInstances: flag('Replace unhealthy nodes', '', {
    default: false,
    ...unhealthy({ to: [true] }),
  }),
  gracePeriod: seconds('First check after', '', {
    minimum: 60,
    default: 120,
    ...unhealthy({ when: 'shortened' }),
  }),
  healthCheckUnhealthyDurationBeforeReplacement: seconds('Replace when unhealthy for', '', {
    minimum: 120,
    maximum: 3600,
    default: 180,
    ...unhealthy({ when: 'shortened' }),
  }),
});

const suspensionHours = block(
  'Suspension hours',
  'Weekly windows, in UTC, during which Ocean does not scale down.',
  {
    isEnabled: flag('Suspend scale-down on a schedule'),
    timeWindows: list('Windows', '', timeWindow('Window'), { ui: { itemName: 'window' } }),
  },
  {
    ui: { widget: 'switched', switch: 'isEnabled' },
    ...mayEvict('Outside these hours Ocean may drain underused nodes.'),
  },
);

const protections = { respectPdb, respectRestrictScaleDown: flag('Skip nodes that restrict scale-down') };

// Each task's settings are in a block of their own, as in Spot's SDK. Its OpenAPI file has them side by side.
const taskSettings = {
  clusterRoll: rollSettings('Roll', {
    ...protections,
    vngIds: set('Groups', 'Their ids.', text('Group'), {
      ui: { itemName: 'group', whenUnset: 'the whole cluster' },
    }),
  }),
  upgradeConfig: block('Upgrade', '', {
    scopeVersion: choice('Take', '', { patch: 'Patches' }),
    applyRoll: flag('Roll afterwards'),
    rollParameters: rollSettings('Roll after the upgrade', protections),
    upgradeSystemNodePools: flag('Upgrade system node pools too'),
    systemNodePools: set('System node pools', '', text('Node pool'), { ui: { itemName: 'node pool' } }),
  }),
};

const aks = {
  clusterName: fixedText('AKS cluster'),
  region: fixedText('Region'),
  resourceGroupName: fixedText('Resource group'),
  infrastructureResourceGroupName: fixedText('Node resource group'),
};

const sections: Section[] = [
  { title: 'General', fields: ['/name', '/controllerClusterId', '/aks'] },
  ...templateSections,
  { title: 'Autoscaler', description: 'For the whole cluster.', fields: ['/autoScaler'] },
  { title: 'Cluster schedule', fields: ['/scheduling'] },
  { title: 'Health and logs', fields: ['/health', '/logging'], folded: true },
];

export const aksClusterSchema: Schema = block(
  'Ocean AKS cluster',
  '',
  {
    name: groupName,
    controllerClusterId,
    aks: inline('AKS cluster', aks, { required: Object.keys(aks) }),
    virtualNodeGroupTemplate: needing(template, 'availabilityZones'),
    autoScaler: withFields(basicAutoScaler, {
      headroom: inline('Headroom', {
        automatic: inline('Automatic headroom', {
          isEnabled: flag(
            'Keep automatic headroom',
            '',
            mayEvict('Without it, Ocean may drain the nodes that it no longer needs.', {
              when: 'switched-off',
            }),
          ),
          percentage: autoHeadroom,
        }),
      }),
    }),
    scheduling: scheduling({ ...ROLL_TASK, autoUpgradeVersion: 'Upgrade Kubernetes' }, taskSettings, {
      suspensionHours,
    }),
    health,
    logging: logExport('azureBlob'),
  },
  { required: ['name', 'controllerClusterId', 'aks', 'virtualNodeGroupTemplate'], ui: { sections } },
);
