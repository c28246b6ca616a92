import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NewChange } from '#core/api/changes.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { SANDBOX_SUBJECTS } from '#server/base/access/personas.ts';
import { EVERYTHING } from '#server/base/access/scopes.ts';
import type { Config } from '#server/base/config/schema.ts';
import type { Logger } from '#server/base/log.ts';
import type { Changes } from '#server/work/changes/changes.ts';

const PROPOSER: Caller = {
  subject: SANDBOX_SUBJECTS.proposer,
  via: 'local',
  grants: [{ role: 'proposer', scope: EVERYTHING }],
};

export const allowSpot = (cluster: string, pools: string[]): NewChange => ({
  title: `Allow spot capacity in ${cluster}`,
  note: 'Staging can bear an interruption now and then. One pool first, then the rest.',
  resources: pools.map((pool) => `${cluster}/nodepools.karpenter.sh/-/${pool}`),
  edits: [{ op: 'allow', what: 'capacity', value: 'spot' }],
  waves: { sizes: [1, 2], pauseSeconds: 5 },
});

/** Gives the gateway that has no configuration an `auth.secret`, so that its changes can hold hidden values. */
export function withSandboxSecret(config: Config, dataDirectory: string): Config {
  if (!config.demo || config.auth.secret !== undefined) return config;
  const folder = join(dataDirectory, 'sandbox');
  const file = join(folder, 'auth-secret');
  let secret = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (secret.length < 32) {
    secret = randomBytes(32).toString('hex');
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(file, secret, { mode: 0o600 });
  }
  return { ...config, auth: { ...config.auth, secret } };
}

/** Its key keeps a proposal from being made again, until a reset forgets it. */
export async function seedProposals({ demo }: Config, changes: Changes, log: Logger): Promise<void> {
  for (const proposal of demo?.proposals ?? []) {
    await changes
      .propose(PROPOSER, proposal, { idempotencyKey: proposal.title })
      .catch((error: unknown) =>
        log.withError(error).warn("The sandbox's proposal could not be made. A reset brings it back"),
      );
  }
}
