import type { NewChange } from '#core/api/changes.ts';
import type { Sandbox } from '#providers/provider.ts';

export interface DemoConnection {
  id: string;
  provider: string;
  /** What differs from the provider's own sandbox. */
  imitation?: Partial<Pick<Sandbox<unknown>, 'seed' | 'handlers'>>;
}

/**
 * A sandbox estate, with its other sections as in a configuration file. No two estates share a connection id, so each
 * has its own state files and history, and one data folder can serve them in turn.
 */
export interface DemoEstate {
  connections: DemoConnection[];
  /** They wait for an approval at the first start, and after a reset. */
  proposals: NewChange[];
  /** The files of its Git repository, if it has one. */
  repository?: Record<string, string>;
  [section: string]: unknown;
}
