import { z } from 'zod';
import type { Labels } from '#core/labels.ts';
import type { NewChange } from '#core/api/changes.ts';
import { Role } from '#core/api/connections.ts';
import { httpUrl } from '#providers/kit/settings.ts';
import type { Provider } from '#providers/provider.ts';
import { EVERYTHING } from '../access/scopes.ts';
import { gitHost } from './git.ts';
import { notifications, secretsOfReceiver } from './notifications.ts';
import { policies } from './policies.ts';
import { scope, text, uniqueBy } from './fields.ts';
import { clusterName, labels } from './clusters.ts';
import { isLoopback } from '#providers/kit/hosts.ts';

export const DEFAULT_DATA_DIRECTORY = '.fleetform';

const signingSecret = z.string().min(32, 'must be at least 32 characters: try `openssl rand -hex 32`');

const scopes = z.array(scope).default([EVERYTHING]);

// It goes into a Content-Security-Policy header, so nothing but a plain host will do.
const origin = z
  .string()
  .regex(/^https?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d+)?\/?$/i, {
    error: 'must be an origin with no path or wildcard, such as https://portal.example.com',
  })
  .pipe(httpUrl)
  .transform((value) => new URL(value).origin);

const publicUrl = httpUrl
  .transform((value) => new URL(value))
  .refine(({ href, origin, pathname }) => href === origin + pathname && /^(\/[\w.~-]+)*\/?$/.test(pathname), {
    error: 'must be an address with at most a plain path, such as https://example.com/fleets',
  });

const oidc = z.strictObject({
  issuer: httpUrl.pipe(
    z
      .string()
      .refine(
        (url) => url.startsWith('https:') || isLoopback(new URL(url).hostname),
        'must be an https address',
      ),
  ),
  clientId: text,
  clientSecret: text.optional(),
  groupsClaim: text.default('groups'),
  /** OAuth scopes to ask for, where the issuer's own list does not lead to the groups. */
  requestScopes: z.array(text).optional(),
  grants: z.array(z.strictObject({ group: text, role: Role, scopes })).default([]),
  sessionHours: z.number().positive().max(720).default(8),
});

const auth = z
  .strictObject({
    mode: z.enum(['local', 'token', 'oidc']).default('local'),
    secret: signingSecret.optional(),
    keys: z
      .array(
        z.strictObject({
          id: text,
          secret: signingSecret,
          maxRole: Role.default('viewer'),
          scopes,
          /** Its holder signs only for people whom it has signed in, so one of them may approve another's change. */
          trustSubjects: z.boolean().default(false),
        }),
      )
      .superRefine(uniqueBy('id'))
      .default([]),
    oidc: oidc.optional(),
  })
  .superRefine(({ mode, secret, keys, oidc }, context) => {
    const report = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    if (mode === 'oidc' && !oidc) report(['oidc'], 'is needed in oidc mode: add issuer, clientId and grants');
    if (mode === 'token' && secret === undefined && keys.length === 0) {
      report(['secret'], 'is needed in token mode, unless auth.keys is given');
    }
    // Whoever held a shared secret could sign as its other owner, and escape their own key's limits.
    keys.forEach((key, index) => {
      if (key.secret === secret || keys.slice(0, index).some((other) => other.secret === key.secret)) {
        report(['keys', index, 'secret'], 'must differ from auth.secret and from every other key');
      }
    });
  });

/** A connection's other keys are its provider's settings. */
const connection = z.looseObject({
  id: z.string().regex(/^[a-z0-9][\w.-]*$/i, 'must be letters, digits, ".", "_" and "-", such as "prod"'),
  provider: text,
  labels,
  readOnly: z.boolean().default(false),
  sandbox: z.boolean().default(false),
});

const cluster = z.strictObject({
  name: clusterName,
  labels,
  members: z.array(scope).min(1, 'must name at least one connection, or a part of one'),
});

export const configFile = z.strictObject({
  connections: z.array(connection).superRefine(uniqueBy('id')).default([]),
  policies: policies.default([]),
  clusters: z.array(cluster).default([]),
  auth: auth.prefault({}),
  publicUrl: publicUrl.optional(),
  embed: z.strictObject({ origins: z.array(origin).default([]) }).prefault({}),
  database: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// address: leave it out for SQLite')
    .optional(),
  catalog: z
    .strictObject({ hetznerToken: text.optional(), feeds: z.record(z.string(), httpUrl).default({}) })
    .prefault({}),
  history: z.strictObject({ retentionDays: z.number().positive().default(365) }).prefault({}),
  git: z.array(gitHost).superRefine(uniqueBy('id')).default([]),
  notifications: notifications.default([]),
  limits: z.strictObject({ requestsPerSecond: z.number().positive().default(200) }).prefault({}),
});

export interface ConnectionConfig {
  id: string;
  provider: Provider;
  labels: Labels;
  readOnly: boolean;
  sandbox: boolean;
  /** Its place in the file's `connections`, for messages. */
  entry?: number;
  /** Already checked against the provider's own schema. */
  settings: unknown;
}

export interface Config extends Omit<z.output<typeof configFile>, 'connections'> {
  connections: ConnectionConfig[];
  /** Where it came from, for messages. */
  source: string;
  /** Where its relative paths start. */
  directory: string;
  /** Only in the gateway that was given no configuration: what its sandbox starts with. */
  demo?: { proposals: NewChange[]; repository?: Record<string, string> };
}

export type AuthConfig = Config['auth'];
export type OidcConfig = z.output<typeof oidc>;

/** The secrets that the configuration holds, apart from its connections' credentials. */
export function secretsOf({ auth, catalog, database, git, notifications: receivers }: Config): string[] {
  const keys = [...auth.keys.map(({ secret }) => secret), ...git.map(({ token }) => token)];
  const secrets = [auth.secret, ...keys, auth.oidc?.clientSecret, catalog.hetznerToken, database];
  return [...secrets, ...receivers.flatMap(secretsOfReceiver)].filter((secret) => secret !== undefined);
}
