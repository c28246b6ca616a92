import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import pLimit from 'p-limit';
import { MAX_FILE_BYTES } from '#core/code-files.ts';
import { tooLarge } from '../read/text.ts';
import { InputError, noteOf } from '../tree.ts';
import type { Drafts, Upload } from './drafts.ts';

export interface ImportLimits {
  seconds: number;
  heapMegabytes: number;
}

const LIMITS: ImportLimits = { seconds: 30, heapMegabytes: 384 };
const MOST_WAITING_BYTES = 10 * MAX_FILE_BYTES;
const IDLE_MS = 60_000;

/** Bundled, the child's file lies beside this one in dist/. Run from source, it needs a loader. */
const [ENTRY, LOADER] = import.meta.url.endsWith('.ts')
  ? ['reader-process.ts', ['--import', 'tsx']]
  : ['reader-process.js', []];

const refusal = (message: string): Drafts => ({ refusal: noteOf(new InputError(message)) });

/**
 * Reads files in a child process, one at a time. Megabytes of YAML take seconds to parse and many times their size in
 * memory, and whoever may import must not be able to hold up the gateway with them.
 */
export class Importer {
  readonly #limits: ImportLimits;
  readonly #inTurn = pLimit(1);
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #waitingBytes = 0;

  constructor(limits = LIMITS) {
    this.#limits = limits;
  }

  /** So much is waiting that a further file should not be held in memory. */
  get isBusy(): boolean {
    return this.#waitingBytes >= MOST_WAITING_BYTES;
  }

  /** `unwanted` spares the work for a caller who has left before their turn. */
  async read(upload: Upload, unwanted?: AbortSignal): Promise<Drafts> {
    const isOne = upload instanceof Uint8Array;
    const size = isOne
      ? upload.length
      : upload.files.reduce((sum, { path, bytes }) => sum + path.length + bytes.length, 0);
    if (size > MAX_FILE_BYTES)
      return isOne ? { refusal: noteOf(tooLarge()) } : refusal('The files come to more than 5 MB.');
    this.#waitingBytes += size;
    return this.#inTurn(async () => {
      this.#waitingBytes -= size;
      return unwanted?.aborted ? refusal('The request was withdrawn.') : this.#ask(upload);
    });
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  async #ask(upload: Upload): Promise<Drafts> {
    clearTimeout(this.#idle);
    const { seconds } = this.#limits;
    const child = (this.#child ??= this.#start());
    const finished = new AbortController();
    const deadline = setTimeout(() => finished.abort(), seconds * 1000);
    try {
      // If the child is gone, its exit says why.
      child.send(upload, () => {});
      return await Promise.race([answerOf(child, finished.signal), endOf(child, finished.signal)]);
    } catch (error) {
      this.close();
      if (!finished.signal.aborted) throw error;
      return refusal(`The file was not read within ${seconds} seconds. Import a part of it.`);
    } finally {
      clearTimeout(deadline);
      finished.abort();
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  #start(): ChildProcess {
    const child = fork(new URL(ENTRY, import.meta.url), {
      execArgv: [...LOADER, `--max-old-space-size=${this.#limits.heapMegabytes}`],
      serialization: 'advanced',
      // It needs none of the gateway's credentials, and V8's last words would break the JSON log.
      env: {},
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.once('exit', forget).on('error', forget);
  }
}

async function answerOf(child: ChildProcess, signal: AbortSignal): Promise<Drafts> {
  const [answer] = (await once(child, 'message', { signal })) as [Drafts | Error];
  if (answer instanceof Error) throw answer;
  return answer;
}

/** V8 aborts when the heap is full, and the kernel kills when the machine's memory is. */
async function endOf(child: ChildProcess, signal: AbortSignal): Promise<Drafts> {
  const [code, cause] = (await once(child, 'exit', { signal })) as [number | null, string | null];
  if (cause !== 'SIGABRT' && cause !== 'SIGKILL')
    throw new Error(`The process that reads imports ended with ${cause ?? code}.`);
  return refusal('The file takes too much memory to read. Import a part of it.');
}
