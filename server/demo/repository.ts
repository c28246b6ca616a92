import { join } from 'node:path';
import { sandboxFetch } from '#providers/kit/imitation.ts';
import { gitHost } from '#server/base/config/git.ts';
import type { Config } from '#server/base/config/schema.ts';
import { GatewayError, notFound } from '#server/base/gateway-error.ts';
import { SandboxFile } from '#server/state/connections/sandbox-store.ts';
import type { ImitatedHost } from '#server/work/git/hosts/hosts.ts';
import { giteaHandlers } from '#server/work/git/imitation/gitea.ts';
import { ImitatedRepository, seedRepository } from '#server/work/git/imitation/repository.ts';

const [HOST_URL, NAME, TOKEN] = [
  'https://git.sandbox.invalid',
  'platform/capacity',
  'sandbox-git-host-token',
];

export interface SandboxRepository extends ImitatedHost {
  decide(number: number, decision: 'merge' | 'close'): void;
  reset(): void;
}

/** The Git host of the gateway that has no configuration: an imitation of Gitea, with one repository. */
export function openSandboxRepository(
  { demo }: Config,
  dataDirectory: string,
): SandboxRepository | undefined {
  const files = demo?.repository;
  if (!files) return undefined;
  const store = new SandboxFile(join(dataDirectory, 'sandbox', 'repository.json'), {
    seed: () => seedRepository(files),
  });
  const repository = new ImitatedRepository(NAME, store);
  const repositories = [{ name: NAME, branch: 'main', path: 'terraform', scopes: ['spot'] }];
  return {
    config: gitHost.parse({ id: 'sandbox', host: 'gitea', url: HOST_URL, token: TOKEN, repositories }),
    fetch: sandboxFetch({ handlers: () => giteaHandlers(HOST_URL, TOKEN, repository) }, store),
    decide(number, decision) {
      if (repository.pull(number)?.state !== 'open')
        throw notFound(`The sandbox has no open pull request #${number}.`);
      if (decision === 'close') repository.close(number);
      else if (!repository.merge(number))
        throw new GatewayError(
          'conflict',
          'Another merge has changed the same lines. Close it, and try again.',
        );
    },
    reset: () => store.reset(),
  };
}
