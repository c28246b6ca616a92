import type { GitHostConfig } from '#server/base/config/git.ts';
import type { Config } from '#server/base/config/schema.ts';
import { Obstacle } from '../obstacle.ts';
import { Repository } from '../repository.ts';
import { repositoryAt } from './addresses.ts';
import { gitea } from './gitea.ts';
import { github } from './github.ts';
import { gitlab } from './gitlab.ts';
import type { Host } from './host.ts';

const CLIENTS = { github, gitlab, gitea };

/** The sandbox's host, which answers without a network. */
export interface ImitatedHost {
  config: GitHostConfig;
  fetch: typeof fetch;
}

/** The configured hosts. They are the only way to a repository, so a token reaches no other address. */
export class Hosts {
  readonly #config: Pick<Config, 'git'>;
  readonly #imitated: ImitatedHost | undefined;
  /** A reload replaces the entries, and so all that was remembered under them. */
  readonly #open = new WeakMap<GitHostConfig, { client: Host; repositories: Map<string, Repository> }>();

  constructor(config: Pick<Config, 'git'>, imitated?: ImitatedHost) {
    this.#config = config;
    this.#imitated = imitated;
  }

  get all(): GitHostConfig[] {
    return this.#imitated ? [...this.#config.git, this.#imitated.config] : this.#config.git;
  }

  repository(id: string, name: string): Repository {
    const entry = this.all.find((host) => host.id === id);
    if (!entry) throw new Obstacle(`The Git host "${id}" is no longer configured.`);
    const imitated = entry === this.#imitated?.config ? this.#imitated : undefined;
    const open = this.#open.get(entry) ?? {
      client: CLIENTS[entry.host]({ url: entry.url, token: entry.token, fetch: imitated?.fetch }),
      repositories: new Map<string, Repository>(),
    };
    this.#open.set(entry, open);
    const repository =
      open.repositories.get(name) ?? new Repository(id, name, open.client(name), imitated !== undefined);
    open.repositories.set(name, repository);
    return repository;
  }

  /** Where one host has several entries, the one that lists the repository has the token for it. */
  at(cloneAddress: string): Repository | undefined {
    const found = this.all.flatMap((host) => {
      const name = repositoryAt(host, cloneAddress);
      return name === undefined ? [] : { host, name };
    });
    const best =
      found.find(({ host, name }) => host.repositories.some((listed) => listed.name === name)) ?? found[0];
    return best && this.repository(best.host.id, best.name);
  }

  /** The next look at any branch asks its host. */
  forgetHeads(): void {
    for (const entry of this.all)
      for (const repository of this.#open.get(entry)?.repositories.values() ?? []) repository.forgetHeads();
  }
}
