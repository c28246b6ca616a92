import { segments, type Place, type Segments } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { AnswerOf, ApiPath, Method } from '#core/api/endpoints.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Plan, Problem } from '#core/api/writes.ts';
import { isObject } from '#core/json.ts';
import { httpUrl } from '#providers/kit/settings.ts';
import { messageOf } from '#server/base/errors.ts';
import type { Definition } from '#server/work/code/import/definition.ts';
import { invalidInput, wrongUsage } from './exit.ts';
import { manifestProviderId, manifests } from './files.ts';

const TIME_OUT_MS = 60_000;

/** The gateway answered, and said no. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export type Target = Omit<Place, 'parent'>;

interface Sent {
  query?: Record<string, string>;
  body?: object;
}

/** A running gateway, as a command sees it. It is asked each question about kinds once. */
export class GatewayClient {
  readonly #url: string;
  readonly #token = process.env.FLEETFORM_TOKEN?.trim();
  readonly #connection: string | undefined;
  readonly #answers = new Map<string, Promise<unknown>>();

  /** With a `connection`, the others are passed over. */
  constructor(url: string, connection?: string) {
    const [fault] = httpUrl.safeParse(url).error?.issues ?? [];
    if (fault) throw wrongUsage(`--gateway ${fault.message}.`);
    // The runtime's own error would quote it.
    if (/[^!-~]/.test(this.#token ?? '')) throw wrongUsage('FLEETFORM_TOKEN holds more than a token.');
    this.#url = url.replace(/\/+$/, '');
    this.#connection = connection;
  }

  /** The route gives the answer's type. */
  send<M extends Method, Path extends ApiPath<M>>(
    method: M,
    path: Path,
    request?: Sent,
  ): Promise<AnswerOf<M, Path>>;
  async send(method: Method, path: string, { query, body }: Sent = {}): Promise<unknown> {
    const response = await fetch(
      `${this.#url}/api/v1/${path}${query ? `?${new URLSearchParams(query)}` : ''}`,
      {
        method,
        ...(body && { body: JSON.stringify(body) }),
        headers: {
          ...(body && { 'Content-Type': 'application/json' }),
          ...(this.#token && { Authorization: `Bearer ${this.#token}` }),
        },
        redirect: 'manual',
        signal: AbortSignal.timeout(TIME_OUT_MS),
      },
    ).catch((error: unknown) => {
      throw invalidInput(
        `Cannot reach ${this.#url}: ${messageOf(error instanceof Error && error.cause ? error.cause : error)}`,
      );
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (response.status === 401)
      throw invalidInput(
        this.#token
          ? `${this.#url} does not accept FLEETFORM_TOKEN. It may have expired.`
          : `${this.#url} asks for a token. Set FLEETFORM_TOKEN.`,
      );
    if (response.ok && isObject(answer)) return answer;
    if (isObject(answer) && typeof answer.detail === 'string') throw new Refusal(answer as Problem);
    throw invalidInput(
      `${this.#url} answered ${response.status}, and not as Fleetform does. Check --gateway.`,
    );
  }

  get<Path extends ApiPath<'GET'>>(path: Path, query?: Sent['query']): Promise<AnswerOf<'GET', Path>>;
  get(path: ApiPath<'GET'>, query?: Sent['query']): Promise<unknown> {
    const key = JSON.stringify([path, query]);
    const answer = this.#answers.get(key) ?? this.send('GET', path, { query });
    this.#answers.set(key, answer);
    return answer;
  }

  /** A dry run of a create at a place, or of an update at an address. */
  plan(method: 'POST' | 'PUT', target: Segments, body: object): Promise<Plan>;
  plan(method: 'POST' | 'PUT', target: Segments, body: object): Promise<unknown> {
    return this.send(method, `resources/${target}`, { query: { dryRun: 'true' }, body });
  }

  describe({ connection, kind }: Target, parent?: string): Promise<KindDescription> {
    return this.get(`kinds/${segments(connection, kind)}`, parent === undefined ? undefined : { parent });
  }

  async connections(): Promise<ConnectionSummary[]> {
    const { items } = await this.get('connections').catch((error: unknown) => {
      throw error instanceof Refusal ? invalidInput(`${this.#url} answered: ${error.message}`) : error;
    });
    const chosen = items.filter(({ id }) => id === (this.#connection ?? id));
    if (chosen.length > 0 || this.#connection === undefined) return chosen;
    throw wrongUsage(
      `There is no connection "${this.#connection}". The connections are: ${items.map(({ id }) => id).join(', ')}.`,
    );
  }

  /** The connections of a definition's provider that cannot say at the moment which kinds they have. */
  async silentFor({ kind }: Definition): Promise<string[]> {
    return (await this.connections())
      .filter(
        ({ provider, health, kinds }) =>
          provider === (kind?.provider ?? manifestProviderId) && health.state !== 'ok' && kinds.length === 0,
      )
      .map(({ id }) => id);
  }

  /** The kinds, on any connection, that could hold a definition. */
  async targetsOf({ kind, document }: Definition): Promise<Target[]> {
    const candidates = (await this.connections())
      .filter(({ provider }) => provider === (kind?.provider ?? manifestProviderId))
      .flatMap(({ id, kinds }) => kinds.map((each) => ({ connection: id, kind: each.id })))
      .filter((target) => (kind ? target.kind === kind.id : manifests.isOfKind(document, target.kind)));
    if (kind) return candidates;
    // A plural only suggests the kind. One that cannot be described may still be it.
    const fits = await Promise.all(
      candidates.map((target) =>
        this.describe(target).then(
          ({ blank }) => blank.kind === document.kind,
          (error: unknown) => (error instanceof Refusal ? true : Promise.reject(error)),
        ),
      ),
    );
    return candidates.filter((_, index) => fits[index]);
  }
}
