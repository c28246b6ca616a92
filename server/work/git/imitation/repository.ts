import { createHash } from 'node:crypto';
import { applyPatch, structuredPatch } from 'diff';
import { canonical, own, type Json } from '#core/json.ts';
import type { SandboxStore } from '#providers/provider.ts';

type Texts = Record<string, string>;

export type Pull = {
  number: number;
  head: string;
  base: string;
  title: string;
  body: string;
  state: 'open' | 'merged' | 'closed';
};

type State = {
  commits: Record<string, { files: Texts; parent: string | null }>;
  branches: Texts;
  pulls: Pull[];
};

export const idOf = (content: Json): string => createHash('sha1').update(canonical(content)).digest('hex');

export function seedRepository(files: Texts): State {
  const commit = { files, parent: null };
  return { commits: { [idOf(commit)]: commit }, branches: { main: idOf(commit) }, pulls: [] };
}

/** What a Git host keeps of one repository, whichever host's API is laid over it. */
export class ImitatedRepository {
  readonly name: string;
  readonly #store: SandboxStore;

  constructor(name: string, store: SandboxStore) {
    this.name = name;
    this.#store = store;
  }

  get state(): State {
    return this.#store.state() as State;
  }

  head(branch: string): string | undefined {
    return own(this.state.branches, branch);
  }

  /** `ref` is a branch or a commit. */
  files(ref: string): Texts | undefined {
    return own(this.state.commits, this.head(ref) ?? ref)?.files;
  }

  file(ref: string, path: string): string | undefined {
    return own(this.files(ref), path);
  }

  /** False when the branch is there already. */
  branch(name: string, ref: string): boolean {
    if (this.head(name) !== undefined) return false;
    this.state.branches = { ...this.state.branches, [name]: this.head(ref) ?? ref };
    this.#store.save();
    return true;
  }

  /** Null deletes a file. */
  commit(branch: string, changes: Record<string, string | null>): void {
    const entries = Object.entries({ ...this.files(branch), ...changes });
    const files = Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
    const commit = { files, parent: this.head(branch) ?? null };
    this.state.commits[idOf(commit)] = commit;
    this.state.branches[branch] = idOf(commit);
    this.#store.save();
  }

  pull(number: number): Pull | undefined {
    return this.state.pulls[number - 1];
  }

  /** Undefined when the branch has an open one already. */
  open(asked: Omit<Pull, 'number' | 'state'>): Pull | undefined {
    const { pulls } = this.state;
    if (pulls.some(({ head, state }) => head === asked.head && state === 'open')) return undefined;
    pulls.push({ ...asked, number: pulls.length + 1, state: 'open' });
    this.#store.save();
    return pulls.at(-1);
  }

  close(number: number): void {
    this.#end(number, 'closed');
  }

  /** False for a conflict. */
  merge(number: number): boolean {
    const pull = this.pull(number);
    const changes = pull && this.merged(pull);
    if (!changes) return false;
    this.commit(pull.base, changes);
    this.#end(number, 'merged');
    return true;
  }

  /** The files that merging would change. Undefined for a conflict. */
  merged({ head, base }: Pull): Texts | undefined {
    const theirs = this.#ancestors(base);
    const fork = this.#ancestors(head).find((commit) => theirs.includes(commit)) ?? '';
    const changes: Texts = {};
    for (const [path, text] of Object.entries(this.files(head) ?? {})) {
      const original = this.file(fork, path) ?? '';
      if (text === original) continue;
      const result = applyPatch(
        this.file(base, path) ?? '',
        structuredPatch(path, path, original, text, '', '', { context: 1 }),
      );
      if (result === false) return undefined;
      changes[path] = result;
    }
    return changes;
  }

  #ancestors(branch: string): string[] {
    const commits: string[] = [];
    for (let id = this.head(branch) ?? null; id !== null; id = this.state.commits[id]?.parent ?? null)
      commits.push(id);
    return commits;
  }

  #end(number: number, state: Pull['state']): void {
    Object.assign(this.pull(number) ?? {}, { state });
    this.#store.save();
  }
}
