import type { Credentials } from '#src/api/client.ts';
import { ApiError, messageOf } from '#src/api/error.ts';
import { TOKEN_PATIENCE, type GetToken } from './contract.ts';

const noToken = (detail: string): ApiError => ApiError.of(401, 'unauthenticated', 'No token', detail);

/**
 * A panel's token, in memory only. A refused one is replaced once. If its replacement is refused too, the host
 * is not asked again, and nothing is sent, until `reset`.
 */
export class HostTokens implements Credentials {
  readonly cookies = false;
  readonly #listeners = new Set<() => void>();
  #getToken: GetToken | undefined;
  #token: Promise<string> | undefined;
  #fault: ApiError | undefined;
  #resets = 0;
  /** The token is a replacement that the gateway has not accepted yet. */
  #isOnTrial = false;
  /** The `Authorization` values given out since the last reset. */
  readonly #given = new Set<string | undefined>();

  /** Why the panel has stopped asking. */
  readonly fault = (): ApiError | undefined => this.#fault;

  #subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** True if it takes the place of another source, or of a failure: the token may now be someone else's. */
  setSource(getToken: GetToken | undefined): boolean {
    if (getToken === this.#getToken) return false;
    const replaces = this.#getToken !== undefined || this.#fault !== undefined;
    this.#getToken = getToken;
    if (replaces) this.reset();
    else this.#notify();
    // A host that takes its getToken away has no user any more, which must not wait for a time-out.
    if (!getToken)
      this.giveUp(noToken('The host page gave no token. It has unset the panel’s getToken property.'));
    return replaces;
  }

  reset(): void {
    this.#resets++;
    this.#given.clear();
    this.#isOnTrial = false;
    this.#token = undefined;
    this.#fault = undefined;
    this.#notify();
  }

  async headers(): Promise<Record<string, string>> {
    if (this.#fault) throw this.#fault;
    this.#token ??= this.#ask();
    const resets = this.#resets;
    const Authorization = `Bearer ${await this.#token}`;
    if (resets === this.#resets) this.#given.add(Authorization);
    return { Authorization, 'Fleetform-Embedded': '1' };
  }

  async renew(refused: Record<string, string>): Promise<boolean> {
    const held = this.#token;
    const { Authorization } = await this.headers();
    // Requests that are refused together share one replacement.
    if (Authorization !== refused.Authorization || held !== this.#token) return true;
    if (this.#isOnTrial) return false;
    this.#isOnTrial = true;
    this.#token = undefined;
    return true;
  }

  accept(): void {
    this.#isOnTrial = false;
  }

  giveUp(error: ApiError, refused?: Record<string, string>): void {
    // The refusal of an earlier source's token says nothing of this source.
    if (refused && !this.#given.has(refused.Authorization)) return;
    this.#fault ??= error;
    this.#notify();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }

  /** The host may set `getToken` at any time after the element appears. */
  #source(): Promise<GetToken> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!this.#getToken) return;
        unsubscribe();
        resolve(this.#getToken);
      };
      const unsubscribe = this.#subscribe(check);
      check();
    });
  }

  async #ask(): Promise<string> {
    const resets = this.#resets;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<never>((_, reject) => {
      const reason = (): string =>
        this.#getToken ? 'It did not answer.' : 'It has not set the panel’s getToken property.';
      timer = setTimeout(() => reject(new Error(reason())), TOKEN_PATIENCE);
    });
    try {
      const token: unknown = await Promise.race([this.#source().then((getToken) => getToken()), silence]);
      if (typeof token === 'string' && /^[!-~]+$/.test(token.trim())) return token.trim();
      throw new Error('Its answer is not the text of a token.');
    } catch (error) {
      // A source that has been replaced must not stop the one after it.
      if (resets !== this.#resets && !this.#fault) return await (this.#token ??= this.#ask());
      const fault = noToken(`The host page gave no token. ${messageOf(error)}`);
      this.giveUp(fault);
      throw fault;
    } finally {
      clearTimeout(timer);
    }
  }
}
