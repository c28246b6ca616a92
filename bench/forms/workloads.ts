import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { ARCH, CAPACITY_TYPE, FAMILY, families, REGION, regions } from '#providers/cloudfleet/values.ts';
import { largeForm } from '../../e2e/support/large-form.ts';

export interface Workload {
  /** Its name in the tables. */
  title: string;
  schema: Schema;
  data: JsonObject;
  /** The first text input, the one that is typed into, and the last. */
  first: Pointer;
  typed: Pointer;
  last: Pointer;
  /** The character that is typed. */
  key: string;
  /** Unless `--rounds` says otherwise. */
  rounds: number;
}

const object = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const several = (values: string[]): Schema => ({
  type: 'array',
  uniqueItems: true,
  items: { type: 'string', enum: values },
});

/** The fleet as the peers get it: no titles, help, taints, GCP block or cross-field rules, which ours has. */
const fleet: Workload = {
  title: 'Fleet',
  rounds: 3,
  schema: object({
    id: { type: 'string', maxLength: 63, pattern: '^[a-z0-9][a-z0-9-]*$' },
    limits: object({ cpu: { type: 'number', minimum: 0 } }),
    hetzner: object({ enabled: { type: 'boolean' }, apiKey: { type: 'string', writeOnly: true } }),
    aws: object({ enabled: { type: 'boolean' }, controllerRoleArn: { type: 'string' } }),
    constraints: object({
      [CAPACITY_TYPE]: several(['on-demand', 'spot']),
      [ARCH]: several(['amd64', 'arm64']),
      [FAMILY]: several(families),
      [REGION]: several(regions),
    }),
    scalingProfile: { type: 'string', enum: ['aggressive', 'conservative'] },
  }),
  data: {
    id: 'general',
    limits: { cpu: 64 },
    hetzner: { enabled: true },
    aws: { enabled: true, controllerRoleArn: 'arn:aws:iam::123456789012:role/fleet' },
    constraints: {
      [CAPACITY_TYPE]: ['spot'],
      [ARCH]: ['amd64'],
      [FAMILY]: ['c6i', 'cpx', 'm7g'],
      [REGION]: ['fsn1', 'eu-central-1'],
    },
    scalingProfile: 'conservative',
  },
  first: '/limits/cpu',
  typed: '/aws/controllerRoleArn',
  last: '/aws/controllerRoleArn',
  key: 'a',
};

function large(title: string, sections: number, rounds: number): Workload {
  const form = largeForm(sections);
  return { ...form, title, rounds, typed: form.first, key: 'a' };
}

export const workloads: Record<string, Workload> = {
  S: fleet,
  // Each key here also has the machines matched and priced again.
  'S-limit': { ...fleet, title: 'Fleet, in the CPU limit', typed: '/limits/cpu', key: '1' },
  L: large('300 fields', 6, 3),
  // A peer takes over a minute for each round of this one.
  XL: large('3,000 fields', 60, 1),
};
