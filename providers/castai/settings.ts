import { z } from 'zod';
import { addressIn, httpUrl } from '../kit/settings.ts';

export const DEFAULT_URL = 'https://api.cast.ai';

export const settings = z.strictObject({
  url: httpUrl.optional(),
  credentials: z.strictObject({
    apiKey: z.string().min(1),
    /** The child organisation that an enterprise key acts for. */
    organizationId: z.string().min(1).optional(),
  }),
});
export type Settings = z.infer<typeof settings>;

export function fromEnvironment(environment: NodeJS.ProcessEnv): Settings | undefined {
  const { CASTAI_API_TOKEN: apiKey, CASTAI_ORGANIZATION_ID: organizationId } = environment;
  if (!apiKey) return undefined;
  const url = addressIn(environment, 'CASTAI_API_URL');
  return { ...(url && { url }), credentials: { apiKey, ...(organizationId && { organizationId }) } };
}
