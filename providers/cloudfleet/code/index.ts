// Names from the vendor's guide: github.com/cloudfleetai/agents, skills/terraform/references/terraform.md.
import { omit, withoutNulls, type JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { at, block, blocks, same, type CodeMapping } from '../../kit/code/mapping.ts';
import { isMask, READ_ONLY } from '../stored.ts';
import { API_KEY } from '../values.ts';

function fromWire(fleet: JsonObject): JsonObject {
  const document = withoutNulls(omit(fleet, READ_ONLY));
  return isMask(getAt(document, API_KEY)) ? setAt(document, API_KEY, undefined) : document;
}

const cloud = { switch: 'enabled' };

export const code: Record<string, CodeMapping> = {
  fleet: {
    terraform: 'cloudfleet_cfke_fleet',
    importId: '{parent}/{name}',
    parentAttribute: 'cluster_id',
    fromWire,
    body: {
      name: at('/id'),
      ...same('scaling_profile'),
      taints: blocks(same('key', 'value', 'effect'), { asAttribute: true }),
      limits: block(same('cpu')),
      hetzner: block(same('api_key'), cloud),
      aws: block({ role_arn: at('/controllerRoleArn') }, cloud),
      gcp: block({ project_id: at('/project') }, cloud),
      constraints: block({
        arch: at('/kubernetes.io~1arch'),
        capacity_type: at('/karpenter.sh~1capacity-type'),
        instance_family: at('/cfke.io~1instance-family'),
        region: at('/topology.kubernetes.io~1region'),
      }),
    },
  },
};
