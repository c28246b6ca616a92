import type { Role } from '#core/api/connections.ts';
import { parseScope, SCOPE_FORM } from '#server/base/access/scopes.ts';
import { signToken } from '#server/base/sign-in/tokens.ts';
import { loadConfig } from '#server/base/config/load.ts';
import { wrongUsage } from './exit.ts';

export interface TokenOptions {
  config: string;
  role: Role;
  scope?: string[];
  ttl: string;
  subject: string;
}

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export async function run({
  config,
  role,
  scope: scopes = ['*'],
  ttl,
  subject,
}: TokenOptions): Promise<void> {
  const [, count, unit = ''] = /^(\d{1,9})([smhd])$/.exec(ttl) ?? [];
  const ttlSeconds = Number(count) * (SECONDS[unit] ?? 0);
  if (!ttlSeconds) throw wrongUsage(`--ttl ${ttl}: give a duration such as 90s, 15m, 8h or 30d.`);
  const faulty = scopes.find((scope) => !parseScope(scope));
  if (faulty !== undefined) throw wrongUsage(`--scope ${faulty}: a scope is ${SCOPE_FORM}.`);
  if (subject === '') throw wrongUsage('--subject: give a name, which history will show.');

  const { secret } = loadConfig(config, ['auth']).auth;
  if (secret === undefined) {
    throw wrongUsage(`${config}: auth.secret: is needed to sign a token: add one of at least 32 characters.`);
  }
  process.stdout.write(`${await signToken(secret, { subject, role, scopes, ttlSeconds })}\n`);
}
