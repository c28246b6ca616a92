import { mkdirSync } from 'node:fs';
import { Oidc } from './auth/oidc.ts';
import { SignIns } from './auth/sign-ins.ts';
import { Catalog } from './catalog/catalog.ts';
import { Census } from './catalog/census.ts';
import { Importer } from './code/import/importer.ts';
import { blamingConfig } from './errors.ts';
import { secretsOf, type Config } from './config/schema.ts';
import { openConnections } from './connections/open.ts';
import { Estate } from './estate/estate.ts';
import { History } from './history/history.ts';
import { startKeeper } from './history/keeper.ts';
import { createApp, type App } from './http/app.ts';
import { APP_DIRECTORY } from './http/pages.ts';
import { createLog, type LogOptions } from './log.ts';
import { routes } from './routes/index.ts';
import type { Services } from './services.ts';
import { openStore } from './store/store.ts';

export interface GatewayOptions {
  config: Config;
  dataDirectory: string;
  log: LogOptions;
  appDirectory?: string;
}

export interface Gateway {
  app: App;
  services: Services;
  close(): Promise<void>;
}

/** Everything but the socket. */
export async function createGateway(options: GatewayOptions): Promise<Gateway> {
  const { config, dataDirectory, appDirectory = APP_DIRECTORY } = options;
  blamingConfig(`${dataDirectory} cannot hold the gateway's data. Choose another folder with --data`, () =>
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 }),
  );
  const connections = openConnections(config, dataDirectory);
  const log = createLog(options.log, () => [...secretsOf(config), ...connections.credentials()]);
  const store = await openStore({ url: config.database, source: config.source, dataDirectory, log });
  const history = new History(
    store,
    connections.all.filter(({ sandbox }) => sandbox).map(({ id }) => id),
  );
  const estate = new Estate(connections, log);
  const catalog = new Catalog(dataDirectory, log);
  const census = new Census();
  const importer = new Importer();
  const services: Services = {
    config,
    dataDirectory,
    log,
    connections,
    estate,
    catalog,
    census,
    importer,
    store,
    history,
    signIns: new SignIns(store.database),
    oidc: config.auth.mode === 'oidc' && config.auth.oidc ? new Oidc(config.auth.oidc) : undefined,
  };
  const keeper = await startKeeper(services);

  return {
    app: createApp(services, routes, appDirectory),
    services,
    async close() {
      keeper.stop();
      census.close();
      importer.close();
      estate.close();
      connections.close();
      await store.close();
    },
  };
}
