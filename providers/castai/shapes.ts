import { z } from 'zod';
import { jsonObject, objectWith } from '../kit/replies.ts';

/** CAST AI may send an empty list as null, or leave it out. */
const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const optionalText = z.string().nullish();

export const configurationShape = objectWith('id');
export type Configuration = z.infer<typeof configurationShape>;

/** Policies have no id, so their blocks tell them from a stranger's reply. */
export const POLICY_BLOCKS = ['unschedulablePods', 'clusterLimits', 'nodeDownscaler'];
export const policiesShape = jsonObject.refine(
  (policies) => POLICY_BLOCKS.some((key) => Object.hasOwn(policies, key)),
  'expected autoscaler policies',
);

export const listedTemplateShape = z.object({
  template: objectWith('name'),
  stats: z.record(z.string(), z.number()).optional().catch(undefined),
});
export type ListedTemplate = z.infer<typeof listedTemplateShape>;

export const suggestionsShape = z.object({
  subnets: listOf(
    z.object({
      id: z.string(),
      cidr: optionalText,
      zone: z.object({ name: optionalText }).nullish(),
      availableIpAddressCount: z.number().nullish(),
      tags: z.record(z.string(), z.string()).nullish(),
    }),
  ),
  securityGroups: listOf(z.object({ id: z.string(), name: optionalText, description: optionalText })),
  instanceProfiles: listOf(z.object({ arn: z.string(), name: optionalText })),
});
export type Suggestions = z.infer<typeof suggestionsShape>;

export const nodeShape = z.object({
  id: z.string(),
  name: optionalText,
  instanceType: optionalText,
  nodeConfigurationId: optionalText,
  zone: optionalText,
  createdAt: optionalText,
  state: z.object({ phase: optionalText }).nullish(),
  spotConfig: z.object({ isSpot: z.boolean().nullish() }).nullish(),
  resources: z.object({ cpuCapacityMilli: z.number().nullish() }).nullish(),
  labels: z.record(z.string(), z.string()).nullish(),
});
export type CastNode = z.infer<typeof nodeShape>;

export const instanceTypeShape = z.object({
  name: z.string(),
  family: optionalText,
  architecture: optionalText,
  /** Cores and MiB, which arrive as decimal strings. */
  cpu: z.coerce.number().optional().catch(undefined),
  memory: z.coerce.number().optional().catch(undefined),
});
export type InstanceType = z.infer<typeof instanceTypeShape>;
