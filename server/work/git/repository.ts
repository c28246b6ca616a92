import { isUtf8 } from 'node:buffer';
import pLimit from 'p-limit';
import type { GitPlace } from '#core/api/git.ts';
import { cached } from '#providers/kit/cached.ts';
import { unlessMissing } from '#providers/kit/errors.ts';
import { Files } from './files.ts';
import type { Remote } from './hosts/host.ts';
import { Obstacle, type Spot } from './obstacle.ts';

/** A review of many items asks for the same branch at once. */
const HEAD_MS = 2000;
const SETTINGS_MS = 60_000;
const COMMIT_MS = 10 * 60_000;
const BLOB_MS = 60 * 60_000;
const LARGEST_FILE_BYTES = 2 ** 20;
const READS_AT_ONCE = 6;

/** A repository at a configured host. What never changes, a commit or a blob, is fetched once. */
export class Repository {
  readonly host: string;
  readonly name: string;
  readonly remote: Remote;
  readonly isSandbox: boolean;
  readonly #turn = pLimit(READS_AT_ONCE);
  /** Where each blob was last seen, since the hosts give files by path. */
  readonly #places = new Map<string, [commit: string, path: string]>();

  constructor(host: string, name: string, remote: Remote, isSandbox: boolean) {
    this.host = host;
    this.name = name;
    this.remote = remote;
    this.isSandbox = isSandbox;
  }

  // That something is missing is remembered too, or it would be asked for once for every resource.
  readonly #defaultBranch = cached(SETTINGS_MS, () => unlessMissing(this.remote.defaultBranch()));
  readonly #heads = cached(HEAD_MS, (branch) => this.remote.head(branch));

  async defaultBranch(): Promise<string> {
    const branch = await this.#defaultBranch();
    if (branch !== undefined) return branch;
    throw new Obstacle(
      `The host "${this.host}" has no repository ${this.name}, or its token may not read it.`,
    );
  }

  async head(branch: string): Promise<string> {
    const commit = await this.#heads(branch);
    if (commit !== undefined) return commit;
    await this.defaultBranch();
    throw new Obstacle(
      `${branch} is not a branch of ${this.name}. A tag, a range or a commit takes no pull request.`,
    );
  }

  forgetHeads(): void {
    this.#heads.clear();
  }

  readonly filesAt = cached(COMMIT_MS, async (commit) => {
    const blobs = await this.remote.tree(commit);
    return new Files(new Set(blobs.keys()), async (path) => {
      const id = blobs.get(path) ?? '';
      this.#places.set(id, [commit, path]);
      return this.#blob(id).finally(() => this.#places.delete(id));
    });
  });

  readonly #blob = cached(BLOB_MS, async (id) => {
    const [commit = '', path = ''] = this.#places.get(id) ?? [];
    const { bytes } = await this.#turn(() => this.remote.read(commit, path));
    if (bytes.length > LARGEST_FILE_BYTES) throw new Obstacle(`${path} is larger than 1 MB.`, { path });
    if (!isUtf8(bytes) || bytes.includes(0)) throw new Obstacle(`${path} is not UTF-8 text.`, { path });
    return bytes.toString();
  });

  placeOf(branch: string, { path, line }: Spot): GitPlace {
    const url = this.isSandbox || path === '.' ? undefined : this.remote.pageOf(branch, path, line);
    return { repository: this.name, branch, path, line, url };
  }
}
