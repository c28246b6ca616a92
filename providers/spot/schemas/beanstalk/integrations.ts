import type { Effect } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, choice, flag, impact, text } from '../../../kit/schema.ts';
import { inline, NO_IMPACT, percent, seconds, timeWindow } from '../common.ts';
import { mayReplace } from '../effects.ts';
import { is, neededWhen } from '../rules.ts';

const ROLL_METHODS = { REPLACE_SERVER: 'Replace instances', RESTART_SERVER: 'Restart instances' };

const deploymentPreferences = inline(
  'Deployments',
  {
    automaticRoll: flag(
      'Roll automatically',
      'Spot replaces the instances when the environment changes.',
      impact('replaces-nodes', {
        to: [true],
        otherwise: 'none',
        note: 'Spot does not say when an automatic roll starts. It may be at once.',
        likely: true,
      }),
    ),
    batchSizePercentage: percent('Batch size', 'The share of instances rolled at a time.'),
    gracePeriod: seconds('Grace period', 'How long a new instance has to become healthy.'),
    strategy: inline('Strategy', {
      action: choice('Method', '', ROLL_METHODS),
      shouldDrainInstances: flag('Drain instances first'),
    }),
  },
  NO_IMPACT,
);

const duringWindow = { showWhen: { field: 'performAt', is: ['timeWindow'] } };

const PERFORM_AT = '/thirdPartiesIntegration/elasticBeanstalk/managedActions/platformUpdate/performAt';

const inTheWindow = (note: string, change?: Effect): Schema =>
  mayReplace(note, { ...change, otherwise: 'none', while: [{ field: PERFORM_AT, is: ['timeWindow'] }] });

const platformUpdate = inline(
  'Platform updates',
  {
    performAt: choice(
      'Apply platform updates',
      '',
      { timeWindow: 'In a weekly window', never: 'Never' },
      impact('replaces-nodes', {
        to: ['timeWindow'],
        otherwise: 'none',
        note: 'Not now: instances are replaced in the window, whenever an update is due.',
      }),
    ),
    timeWindow: timeWindow('Update window', '', {
      ui: duringWindow,
      ...inTheWindow(
        'Instances are replaced in the new window, which may be open now, whenever an update is due.',
      ),
    }),
    updateLevel: choice(
      'Update level',
      '',
      { minorAndPatch: 'Minor versions and patches', patch: 'Patches only' },
      {
        default: 'minorAndPatch',
        ...inTheWindow('A minor version that was held back replaces the instances in the next window.', {
          to: ['minorAndPatch'],
        }),
        ui: duringWindow,
      },
    ),
    instanceRefreshEnabled: flag('Replace instances in every window', 'Even when no update is due.', {
      ui: duringWindow,
      ...impact('replaces-nodes', {
        to: [true],
        otherwise: 'none',
        note: 'Not now: every instance is replaced in each weekly window.',
      }),
    }),
  },
  {
    ...NO_IMPACT,
    'x-kubernetes-validations': [
      neededWhen(is('performAt', 'timeWindow'), 'timeWindow', 'Choose the window.'),
    ],
  },
);

const elasticBeanstalk = inline(
  'Elastic Beanstalk',
  {
    environmentId: text('Beanstalk environment', '', {
      minLength: 1,
      'x-immutable': 'A group belongs to the environment that it was imported from.',
    }),
    deploymentPreferences,
    managedActions: inline('Managed actions', { platformUpdate }),
  },
  { required: ['environmentId'] },
);

const secret = (title: string): Schema => text(title, '', { writeOnly: true });

/** A block that is kept as it is. Only its credentials are declared, so that they never leave the gateway. */
const undrawn = (title: string, properties: Record<string, Schema>): Schema =>
  block(title, '', properties, { additionalProperties: true, ui: { widget: 'hidden' } });

const tlsConfig = undrawn('TLS', { privateKey: secret('Private key') });

export const thirdPartiesIntegration = inline(
  'Integrations',
  {
    elasticBeanstalk,
    rancher: undrawn('Rancher', { accessKey: secret('Access key'), secretKey: secret('Secret key') }),
    // Only Spot's Terraform provider shows this token.
    kubernetes: undrawn('Kubernetes', { token: secret('Token') }),
    nomad: undrawn('Nomad', { aclToken: secret('ACL token'), tlsConfig }),
    // The OpenAPI file puts the TLS settings under autoScale, where Nomad has them beside it: both are covered.
    dockerSwarm: undrawn('Docker Swarm', { tlsConfig, autoScale: undrawn('Scaling', { tlsConfig }) }),
    jenkins: undrawn('Jenkins', {
      connectionMethod: undrawn('Connection', {
        jnlp: undrawn('JNLP', { password: secret('Password'), token: secret('Token') }),
      }),
    }),
  },
  { required: ['elasticBeanstalk'], additionalProperties: true },
);
