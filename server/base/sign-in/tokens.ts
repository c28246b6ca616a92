import { errors, jwtVerify, SignJWT, type JWTHeaderParameters } from 'jose';
import { z } from 'zod';
import { Role } from '#core/api/connections.ts';
import type { AuthConfig } from '../config/schema.ts';
import { GatewayError, unauthenticated } from '../gateway-error.ts';
import { lowerRole, type Caller, type Grant } from '../access/caller.ts';
import { EVERYTHING, intersect, parseScope, SCOPE_FORM } from '../access/scopes.ts';

const AUDIENCE = 'fleetform';

type Key = Pick<AuthConfig['keys'][number], 'secret' | 'maxRole' | 'scopes'>;

export interface TokenRequest {
  subject: string;
  role: Role;
  scopes: string[];
  ttlSeconds: number;
}

const claims = z.object({
  sub: z.string().min(1),
  exp: z.number(),
  role: Role,
  scopes: z.array(z.string()),
});

const bytesOf = (secret: string): Uint8Array => new TextEncoder().encode(secret);

export function signToken(
  secret: string,
  { subject, role, scopes, ttlSeconds }: TokenRequest,
): Promise<string> {
  return new SignJWT({ role, scopes })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setAudience(AUDIENCE)
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime(`${ttlSeconds}s`)
    .sign(bytesOf(secret));
}

function keyFor({ secret, keys }: AuthConfig, { kid }: JWTHeaderParameters): Key {
  if (kid === undefined && secret !== undefined) return { secret, maxRole: 'editor', scopes: [EVERYTHING] };
  const key = keys.find(({ id }) => id === kid);
  if (!key) throw unauthenticated('The token was signed with a key that this gateway does not have.');
  return key;
}

/** As much of a claimed grant as the key may give. */
export function withinKey({ maxRole, scopes }: Key, claimed: Grant): Grant[] {
  return scopes
    .map((limit) => intersect(limit, claimed.scope))
    .filter((scope) => scope !== undefined)
    .map((scope) => ({ role: lowerRole(claimed.role, maxRole), scope }));
}

function refusal(error: unknown): GatewayError {
  if (error instanceof GatewayError) return error;
  if (error instanceof errors.JWTExpired) return unauthenticated('The token has expired.');
  if (error instanceof errors.JWTClaimValidationFailed) {
    return unauthenticated(`The token's "${error.claim}" claim is missing or wrong.`);
  }
  return unauthenticated(
    'The token is not valid: it must be an HS256 JWT, signed with a key of this gateway.',
  );
}

/** The caller that a token names. What it claims is cut down to what its key may grant. */
export async function verifyToken(
  auth: AuthConfig,
  token: string,
): Promise<{ caller: Caller; expiresAt: Date }> {
  const { payload, protectedHeader } = await jwtVerify(
    token,
    (header) => bytesOf(keyFor(auth, header).secret),
    {
      algorithms: ['HS256'],
      audience: AUDIENCE,
    },
  ).catch((error: unknown) => {
    throw refusal(error);
  });
  const parsed = claims.safeParse(payload);
  if (!parsed.success) {
    throw unauthenticated(
      `The token's "${String(parsed.error.issues[0]?.path[0])}" claim is missing or wrong.`,
    );
  }
  const key = keyFor(auth, protectedHeader);
  const grants = parsed.data.scopes.flatMap((text) => {
    const scope = parseScope(text);
    if (!scope) throw unauthenticated(`Each of the token's scopes must be ${SCOPE_FORM}.`);
    return withinKey(key, { role: parsed.data.role, scope });
  });
  return {
    caller: { subject: parsed.data.sub, via: 'token', grants, key: protectedHeader.kid },
    expiresAt: new Date(parsed.data.exp * 1000),
  };
}
