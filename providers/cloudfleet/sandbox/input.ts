import { z } from 'zod';
import type { JsonObject } from '#core/json.ts';
import { ARCH, CAPACITY_TYPE, families, FAMILY, REGION, regions, RESERVED_TAINT_DOMAINS } from '../values.ts';

const someOf = (values: string[]) => z.array(z.enum(values, 'is not an allowed value')).min(1).optional();
const enabled = z.boolean().optional();
const credential = z.string().min(1).optional();

/**
 * Written apart from our own schema, so that it can catch a mistake there. Like the live service it is newer than
 * the published lists: it also takes `limits.memory`, `disruption`, the family `m8i` and the region `eu-south-2`.
 */
const update = z.strictObject({
  limits: z.strictObject({ cpu: z.int().min(0).optional(), memory: z.int().optional() }).optional(),
  hetzner: z.strictObject({ enabled, apiKey: credential }).optional(),
  aws: z.strictObject({ enabled, controllerRoleArn: credential }).optional(),
  gcp: z.strictObject({ enabled, project: credential }).optional(),
  constraints: z
    .strictObject({
      [ARCH]: someOf(['amd64', 'arm64']),
      [CAPACITY_TYPE]: someOf(['on-demand', 'spot']),
      [FAMILY]: someOf([...families, 'm8i']),
      [REGION]: someOf([...regions, 'eu-south-2']),
    })
    .optional(),
  scalingProfile: z.enum(['aggressive', 'conservative']).optional(),
  taints: z
    .array(
      z.strictObject({
        key: z
          .string()
          .min(1)
          .refine(
            (key) => !RESERVED_TAINT_DOMAINS.some((domain) => key.startsWith(`${domain}/`)),
            'is reserved',
          ),
        value: z.string().optional(),
        effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']),
      }),
    )
    .optional(),
  disruption: z.looseObject({}).optional(),
});

const create = update.extend({
  id: z
    .string()
    .max(63)
    .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/),
});

/** Why a body is refused, if it is. `stored` is absent for a new fleet. */
export function faultIn(body: JsonObject | undefined, stored?: { hasKey: boolean }): string | undefined {
  const parsed = (stored ? update : create).safeParse(body);
  if (!parsed.success) {
    return parsed.error.issues.map(({ path, message }) => `${['body', ...path].join('/')} ${message}`)[0];
  }
  const { hetzner, aws, gcp } = parsed.data;
  if (![hetzner, aws, gcp].some((cloud) => cloud?.enabled)) return 'at least one cloud must be enabled';
  const newKey = /[^*]/.test(hetzner?.apiKey ?? '');
  if (hetzner?.enabled && !newKey && !stored?.hasKey) return 'body/hetzner/apiKey is required';
  if (aws?.enabled && !aws.controllerRoleArn) return 'body/aws/controllerRoleArn is required';
  return gcp?.enabled && !gcp.project ? 'body/gcp/project is required' : undefined;
}
