import type { Logger } from 'pino';
import type { Oidc } from './auth/oidc.ts';
import type { SignIns } from './auth/sign-ins.ts';
import type { Catalog } from './catalog/catalog.ts';
import type { Census } from './catalog/census.ts';
import type { Importer } from './code/import/importer.ts';
import type { Config } from './config/schema.ts';
import type { Connections } from './connections/connections.ts';
import type { Estate } from './estate/estate.ts';
import type { History } from './history/history.ts';
import type { Store } from './store/store.ts';

/** What lives as long as the gateway does, and is handed to every route. */
export interface Services {
  config: Config;
  /** The folder for all stored state. */
  dataDirectory: string;
  log: Logger;
  connections: Connections;
  estate: Estate;
  catalog: Catalog;
  census: Census;
  importer: Importer;
  store: Store;
  history: History;
  signIns: SignIns;
  /** Only in oidc mode. */
  oidc: Oidc | undefined;
}
