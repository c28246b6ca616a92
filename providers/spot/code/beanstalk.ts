import { blankIsUnset, quoted } from '../../kit/code/codecs.ts';
import { at, attribute, block, blocks, ignored, same, type Body } from '../../kit/code/mapping.ts';
import { capacity } from './common.ts';

const BEANSTALK = '/thirdPartiesIntegration/elasticBeanstalk';

const TASK_NUMBERS = [
  'scale_target_capacity',
  'scale_min_capacity',
  'scale_max_capacity',
  'target_capacity',
  'min_capacity',
  'max_capacity',
  'adjustment',
  'adjustment_percentage',
  'batch_size_percentage',
  'grace_period',
];

export const beanstalkBody: Body = {
  ...same('name', 'region'),
  // In the reference, yet missing from the Pulumi package that is generated from the provider: read, never written.
  description: attribute({ codec: { toCode: () => undefined, fromCode: (code) => code } }),
  product: at('/compute/product'),
  ...capacity,
  instance_types_spot: attribute({ path: '/compute/instanceTypes/spot', pulumi: 'instanceTypesSpots' }),
  beanstalk_environment_id: at(`${BEANSTALK}/environmentId`),
  beanstalk_environment_name: ignored("it is never stored; give the environment's id"),
  maintenance: ignored('it is never stored; maintenance is an action of its own'),
  deployment_preferences: block(
    {
      ...same('automatic_roll', 'batch_size_percentage', 'grace_period'),
      strategy: block(same('action', 'should_drain_instances'), { pulumiList: 'strategies' }),
    },
    { path: `${BEANSTALK}/deploymentPreferences` },
  ),
  managed_actions: block(
    { platform_update: block(same('perform_at', 'time_window', 'update_level')) },
    { path: `${BEANSTALK}/managedActions` },
  ),
  scheduled_task: blocks(
    {
      ...same('task_type', 'is_enabled', 'frequency'),
      cron_expression: attribute({ codec: blankIsUnset }),
      start_time: attribute({ codec: blankIsUnset }),
      ...Object.fromEntries(TASK_NUMBERS.map((name) => [name, attribute({ codec: quoted })])),
    },
    { path: '/scheduling/tasks', pulumi: 'scheduledTasks' },
  ),
};
