import type { KindSummary } from './kinds.ts';
import type { State } from './resources.ts';

export type Role = 'viewer' | 'editor';

export interface Session {
  subject: string;
  role: Role;
  scopes: string[];
  mode: 'local' | 'token' | 'oidc';
  /** What vouched for the caller. Only a cookie can be signed out of. */
  via?: 'local' | 'token' | 'cookie';
  /** At least one connection is an imitation. */
  sandbox: boolean;
}

export interface ConnectionSummary {
  id: string;
  provider: string;
  providerTitle: string;
  sandbox: boolean;
  readOnly: boolean;
  health: { state: 'ok' | 'loading' | 'degraded' | 'down'; message?: string; checkedAt?: string };
  kinds: (KindSummary & {
    /** The resources that the caller may see, by state. */
    counts: Partial<Record<State, number>>;
    /** Why the caller cannot create one anywhere in this connection. */
    createDenied?: string;
  })[];
}
