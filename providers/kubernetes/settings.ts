import { z } from 'zod';

const KIND_ID = /^[a-z0-9]([a-z0-9-]*)(\.[a-z0-9-]+)+$/;

export const settingsSchema = z
  .strictObject({
    kubeconfig: z.string().min(1).optional(),
    context: z.string().min(1).optional(),
    contexts: z.array(z.string().min(1)).min(1, 'Name at least one context, or "*" for all').optional(),
    inCluster: z.boolean().optional(),
    url: z.url({ protocol: /^https?$/ }).optional(),
    credentials: z.strictObject({ token: z.string().min(1) }).optional(),
    namespaces: z.array(z.string().min(1)).min(1).optional(),
    kinds: z
      .array(z.string().regex(KIND_ID, 'Write a kind as <plural>.<group>: widgets.example.com'))
      .optional(),
  })
  .refine(({ kubeconfig, inCluster, url }) => [kubeconfig, inCluster, url].filter(Boolean).length === 1, {
    error: 'Give exactly one of kubeconfig, inCluster: true and url',
  })
  .refine(({ url, credentials }) => (url === undefined) === (credentials === undefined), {
    error: 'url and credentials.token go together',
  })
  .refine(({ kubeconfig, context }) => context === undefined || kubeconfig !== undefined, {
    error: 'context needs a kubeconfig',
  })
  .refine(({ kubeconfig, contexts }) => contexts === undefined || kubeconfig !== undefined, {
    error: 'contexts needs a kubeconfig',
  })
  .refine(({ context, contexts }) => context === undefined || contexts === undefined, {
    error: 'Give context or contexts, not both',
  });

export type Settings = z.infer<typeof settingsSchema>;
