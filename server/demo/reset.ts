import type { Config } from '#server/base/config/schema.ts';
import { notFound } from '#server/base/gateway-error.ts';
import type { Logger } from '#server/base/log.ts';
import type { History } from '#server/state/history/history.ts';
import type { Changes } from '#server/work/changes/changes.ts';
import type { UsageReadSources } from '#server/work/read-sources.ts';
import type { Sampler } from '#server/state/usage/sampler.ts';
import { forgetUsage } from '#server/work/reads/estate-usage.ts';
import type { Git } from '#server/work/git/git.ts';
import { seedProposals } from './proposals.ts';
import type { SandboxRepository } from './repository.ts';

interface ResetSources extends UsageReadSources {
  config: Config;
  history: History;
  changes: Changes;
  git: Git;
  imitation?: SandboxRepository;
  sampler: Sampler;
  log: Logger;
}

/** Returns every sandbox connection, and all that is kept about it, to its first state. */
export async function resetSandboxes({
  connections,
  estate,
  usages,
  history,
  changes,
  git,
  imitation,
  config,
  sampler,
  log,
}: ResetSources): Promise<void> {
  const sandboxes = connections.all.filter(({ sandbox }) => sandbox);
  if (sandboxes.length === 0) throw notFound('This gateway has no sandbox connection.');
  // First, or a change that is being applied would write to the fresh state.
  await changes.forgetSandbox();
  for (const { resetSandbox } of sandboxes) resetSandbox?.();
  imitation?.reset();
  git.hosts.forgetHeads();
  await Promise.all(sandboxes.map(({ id }) => estate.reload(id)));
  forgetUsage(
    { connections, estate, usages },
    sandboxes.map(({ id }) => id),
  );
  await sampler.forgetSandbox();
  await history.forgetSandbox();
  await seedProposals(config, changes, log);
}
