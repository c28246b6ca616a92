import { QueryClient } from '@tanstack/react-query';
import type { Session } from '#core/api/connections.ts';
import { createGateway, type Credentials, type Gateway } from './client.ts';
import { hasCode, type ApiError } from './error.ts';

/** The gateway client and the query cache. It serves one subject with one set of grants, and is then thrown away. */
export interface Services {
  key: number;
  gateway: Gateway;
  queryClient: QueryClient;
}

export interface AccessState {
  services: Services;
  session?: Session;
  /** Why there is no session: a refusal, or a gateway that has yet to answer. */
  failure?: unknown;
  /** The last person who had access, and the state that is kept for them. See `useKept`. */
  person: { subject?: string; kept: Map<string, { value: unknown; unsaved?: boolean }> };
}

export const isRefusal = (error: unknown): error is ApiError =>
  hasCode(error, 'unauthenticated') || hasCode(error, 'forbidden');

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // A gateway on loopback is reachable even while the browser believes it is offline.
      queries: {
        networkMode: 'always',
        staleTime: 2000,
        retry: (failures, error) => failures < 1 && hasCode(error, 'unreachable'),
      },
      // A mutation's variables may hold a secret, so they are not kept once nothing shows them.
      mutations: { networkMode: 'always', gcTime: 0 },
    },
  });
}

/** Tracks who is signed in. All that was read is dropped when that changes or is refused. */
export class Access {
  readonly #url: string;
  readonly #credentials: Credentials;
  readonly #listeners = new Set<() => void>();
  #state: AccessState;
  #asked = 0;
  #answered = 0;

  constructor(url: string, credentials: Credentials) {
    this.#url = url;
    this.#credentials = credentials;
    this.#state = { services: this.#open(0), person: { kept: new Map() } };
  }

  readonly state = (): AccessState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Asks the gateway. Call it whenever the cookie or the token may have changed. It never rejects. */
  readonly check = async (): Promise<void> => {
    const turn = ++this.#asked;
    const answer = await createGateway(this.#url, this.#credentials)
      .request('GET', 'session')
      .then(
        (session) => ({ session }),
        (failure: unknown) => ({ failure }),
      );
    if (turn < this.#answered) return;
    this.#answered = turn;
    const { services } = this.#state;
    this.#state = 'session' in answer ? this.#accepted(answer.session, turn) : this.#failed(answer.failure);
    if (this.#state.services !== services) services.queryClient.clear();
    for (const listener of this.#listeners) listener();
  };

  #accepted(session: Session, turn: number): AccessState {
    const { services, session: before, person } = this.#state;
    // The first reads go out beside the first check, with the same credentials.
    const isSame = before ? before.caller === session.caller : turn === 1;
    const { subject } = session;
    return {
      services: isSame ? services : this.#open(services.key + 1, session.caller),
      session,
      // The same caller under another subject is playing one of the sandbox's people.
      person:
        person.subject === subject
          ? person
          : { subject, kept: person.subject === undefined || isSame ? person.kept : new Map() },
    };
  }

  #failed(failure: unknown): AccessState {
    const { services, session, failure: before, person } = this.#state;
    if (isRefusal(failure))
      return { services: isRefusal(before) ? services : this.#open(services.key + 1), failure, person };
    // A gateway that does not answer has not signed the user out.
    return session || isRefusal(before) ? this.#state : { services, failure, person };
  }

  /** Its requests name the caller that they are made for, so the gateway refuses them to the next one. */
  #open(key: number, caller?: string): Services {
    const credentials = this.#credentials;
    const headers = async (): Promise<Record<string, string>> => {
      const given = await credentials.headers();
      return caller === undefined ? given : { ...given, 'Fleetform-Caller': caller };
    };
    const stop = this.subscribe(() => {
      if (this.#state.services.key === key) caller ??= this.#state.session?.caller;
      else stop();
    });
    const gateway = createGateway(
      this.#url,
      {
        cookies: credentials.cookies,
        headers,
        renew: credentials.renew?.bind(credentials),
        giveUp: credentials.giveUp?.bind(credentials),
      },
      (error) => {
        const { services, session, failure } = this.#state;
        const isDoubtful = error
          ? hasCode(error, 'unauthenticated') || hasCode(error, 'caller-changed')
          : !session;
        const isAsking = this.#asked > this.#answered;
        if (isDoubtful && !isAsking && services.key === key && !isRefusal(failure)) void this.check();
      },
    );
    return { key, gateway, queryClient: createQueryClient() };
  }
}
