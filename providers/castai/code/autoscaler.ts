import { block, ignored, same, type Body } from '../../kit/code/mapping.ts';

const moved = ignored('it is deprecated; the default node template holds it now');
const headroom = ignored('it is deprecated, and stays as CAST AI has it');

export const autoscalerBody: Body = {
  autoscaler_settings: block(
    {
      ...same('enabled', 'is_scoped_mode', 'node_templates_partial_matching_enabled'),
      unschedulable_pods: block({
        ...same('enabled'),
        pod_pinner: block(same('enabled')),
        custom_instances_enabled: moved,
        node_constraints: moved,
        headroom,
        headroom_spot: headroom,
      }),
      cluster_limits: block({ ...same('enabled'), cpu: block(same('min_cores', 'max_cores')) }),
      node_downscaler: block({
        ...same('enabled'),
        empty_nodes: block(same('enabled', 'delay_seconds')),
        evictor: block({
          ...same('enabled', 'dry_run', 'aggressive_mode', 'scoped_mode', 'ignore_pod_disruption_budgets'),
          ...same('cycle_interval', 'node_grace_period_minutes', 'pod_eviction_failure_back_off_interval'),
        }),
      }),
      spot_instances: moved,
    },
    { path: '' },
  ),
  autoscaler_policies_json: ignored('it is deprecated; import the JSON inside it as a file of its own'),
  autoscaler_policies: ignored('only CAST AI sets it'),
};
