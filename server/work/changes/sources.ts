import type { Config } from '#server/base/config/schema.ts';
import type { Logger } from '#server/base/log.ts';
import type { Catalog } from '#server/state/catalog/catalog.ts';
import type { HistorySources } from '#server/state/history/sources.ts';
import type { Usages } from '#server/state/usage/usages.ts';
import type { Git } from '../git/git.ts';
import type { Pools } from '../workloads/pools.ts';
import type { Writer } from '../writes/writer.ts';
import type { Pacer } from './pacing.ts';
import type { ChangeStore } from './store.ts';

/** What planning and applying a change work with. Only `Changes` and `Run` use them all: the rest pick theirs. */
export interface ChangeSources extends HistorySources {
  /** A reload changes it in place. */
  config: Pick<Config, 'auth' | 'history' | 'publicUrl'>;
  writer: Writer;
  pools: Pools;
  git: Git;
  catalog: Catalog;
  usages: Usages;
  store: ChangeStore;
  pacer: Pacer;
  log: Logger;
}
