import { z } from 'zod';
import { addressIn, httpUrl, variablesTogether } from '../kit/settings.ts';

const AUTH_SERVER = 'https://accounts.cloudfleet.ai';
export const DEFAULT_URL = 'https://api.cloudfleet.ai/v1';

export const settings = z.strictObject({
  url: httpUrl.optional(),
  tokenUrl: httpUrl.optional(),
  credentials: z.strictObject({
    organizationId: z.string().min(1),
    tokenId: z.string().min(1),
    tokenSecret: z.string().min(1),
  }),
});
export type Settings = z.infer<typeof settings>;

export const variables = [
  'CLOUDFLEET_ORGANIZATION_ID',
  'CLOUDFLEET_ACCESS_TOKEN_ID',
  'CLOUDFLEET_ACCESS_TOKEN_SECRET',
] as const;

/** Keycloak's convention, which we assume that Cloudfleet follows. `tokenUrl` overrides it. */
export function tokenUrlOf(organizationId: string, authServer = AUTH_SERVER): string {
  const realm = encodeURIComponent(organizationId);
  return `${authServer.replace(/\/+$/, '')}/realms/${realm}/protocol/openid-connect/token`;
}

export function fromEnvironment(environment: NodeJS.ProcessEnv): Settings | undefined {
  const values = variablesTogether(environment, variables);
  if (!values) return undefined;
  const organizationId = values.CLOUDFLEET_ORGANIZATION_ID;
  const url = addressIn(environment, 'CLOUDFLEET_ENDPOINT');
  const authServer = addressIn(environment, 'CLOUDFLEET_AUTH_SERVER');
  return {
    ...(url && { url }),
    ...(authServer && { tokenUrl: tokenUrlOf(organizationId, authServer) }),
    credentials: {
      organizationId,
      tokenId: values.CLOUDFLEET_ACCESS_TOKEN_ID,
      tokenSecret: values.CLOUDFLEET_ACCESS_TOKEN_SECRET,
    },
  };
}
