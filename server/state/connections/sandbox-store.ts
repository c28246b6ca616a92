import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Json } from '#core/json.ts';
import type { Sandbox, SandboxStore } from '#providers/provider.ts';

/** One sandbox connection's state, in a file of its own. Nothing is written until something changes. */
export class SandboxFile implements SandboxStore {
  readonly #path: string;
  readonly #sandbox: Pick<Sandbox<unknown>, 'seed'>;
  #state: Json;

  constructor(path: string, sandbox: Pick<Sandbox<unknown>, 'seed'>) {
    this.#path = path;
    this.#sandbox = sandbox;
    this.#state = existsSync(path) ? readState(path) : sandbox.seed();
  }

  state(): Json {
    return this.#state;
  }

  /** Synchronous and atomic, so that a gateway killed at any moment keeps every save that it acknowledged. */
  save(): void {
    mkdirSync(dirname(this.#path), { recursive: true });
    const scratch = `${this.#path}.${process.pid}.tmp`;
    writeFileSync(scratch, JSON.stringify(this.#state), { mode: 0o600 });
    renameSync(scratch, this.#path);
  }

  reset(): void {
    this.#state = this.#sandbox.seed();
    this.save();
  }
}

function readState(path: string): Json {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Json;
  } catch (cause) {
    throw new Error(`its sandbox state cannot be read. Delete ${path} to start afresh.`, { cause });
  }
}
