import { mkdirSync } from 'node:fs';
import { Oidc } from './base/sign-in/oidc.ts';
import { SignIns } from './base/sign-in/sign-ins.ts';
import { Catalog } from './state/catalog/catalog.ts';
import { Sampler } from './state/usage/sampler.ts';
import { Samples } from './state/usage/samples.ts';
import { Savings } from './work/costs/savings.ts';
import { Usages } from './state/usage/usages.ts';
import { Changes } from './work/changes/changes.ts';
import { Git } from './work/git/git.ts';
import { Hosts } from './work/git/hosts/hosts.ts';
import { Importer } from './work/code/import/importer.ts';
import { blamingConfig } from './base/errors.ts';
import { secretsOf, type Config } from './base/config/schema.ts';
import { seedProposals, withSandboxSecret } from './demo/proposals.ts';
import { openSandboxRepository } from './demo/repository.ts';
import { resetSandboxes } from './demo/reset.ts';
import { openConnections } from './state/connections/open.ts';
import { Estate } from './state/estate/estate.ts';
import { History } from './state/history/history.ts';
import { startUpkeep } from './state/history/upkeep.ts';
import { createApp, type App } from './http/app.ts';
import { APP_DIRECTORY } from './http/pages.ts';
import { createLog, type LogOptions, type Logger } from './base/log.ts';
import type { Route } from './http/route.ts';
import type { HistorySources } from './state/history/sources.ts';
import { changeRoutes } from './http/routes/changes.ts';
import { clusterRoutes } from './http/routes/clusters.ts';
import { codeRoutes } from './http/routes/code.ts';
import { connectionRoutes } from './http/routes/connections.ts';
import { costRoutes } from './http/routes/costs.ts';
import { withOwnRoutes } from './http/routes/gateway.ts';
import { gitRoutes } from './http/routes/git.ts';
import { historyRoutes } from './http/routes/history.ts';
import { kindRoutes } from './http/routes/kinds.ts';
import { machineRoutes } from './http/routes/machines.ts';
import { metricsRoutes } from './http/routes/metrics.ts';
import { operationRoutes } from './http/routes/operations.ts';
import { overviewRoutes } from './http/routes/overview.ts';
import { policyRoutes } from './http/routes/policies.ts';
import { resourceRoutes } from './http/routes/resources.ts';
import { sessionRoutes } from './http/routes/session.ts';
import { signInRoutes } from './http/routes/sign-in.ts';
import { workloadRoutes } from './http/routes/workloads.ts';
import { writeRoutes } from './http/routes/writes.ts';
import { openStore, type Store } from './base/store/store.ts';
import { Metrics } from './work/metrics/metrics.ts';
import { reload } from './work/reload.ts';
import type { Notifier } from './work/notifications/notifier.ts';
import { startNotifications } from './work/notifications/start.ts';
import { Pools } from './work/workloads/pools.ts';
import { Writer } from './work/writes/writer.ts';

export interface GatewayOptions {
  config: Config;
  dataDirectory: string;
  log: LogOptions;
  appDirectory?: string;
}

export interface Gateway {
  app: App;
  routes: Route[];
  log: Logger;
  /** For tests and benchmarks. Nothing in the gateway is given this. */
  services: HistorySources & {
    store: Store;
    writer: Writer;
    changes: Changes;
    importer: Importer;
    notifier: Notifier;
    usages: Usages;
  };
  /** Rejects, and changes nothing, when the configuration cannot work. */
  reload: (config: Config) => Promise<void>;
  close(): Promise<void>;
}

/** Everything but the socket. */
export async function createGateway(options: GatewayOptions): Promise<Gateway> {
  const { dataDirectory, appDirectory = APP_DIRECTORY } = options;
  blamingConfig(`${dataDirectory} cannot hold the gateway's data. Choose another folder with --data`, () =>
    mkdirSync(dataDirectory, { recursive: true, mode: 0o700 }),
  );
  // A reload replaces the sections of this one object, so every part reads them at the moment of use.
  const config = { ...withSandboxSecret(options.config, dataDirectory) };
  const connections = openConnections(config, dataDirectory);
  const log = createLog(options.log, () => [...secretsOf(config), ...connections.credentials()]);
  const store = await openStore({ url: config.database, source: config.source, dataDirectory, log });
  const history = new History(store, () =>
    connections.all.filter(({ sandbox }) => sandbox).map(({ id }) => id),
  );
  const estate = new Estate(connections, log);
  estate.clusters.configure(config.clusters);
  const sources = { connections, estate, history, locks: store.locks };
  const catalog = new Catalog(dataDirectory, log);
  const pools = new Pools({ connections, estate, catalog });
  const writer = new Writer({ ...sources, config, pools }, log);
  writer.onOutcome(({ entry }) => history.saveOutcome(entry));
  writer.onOutcome(async ({ entry, resource }) => {
    if (resource) await estate.put(entry.resource, resource);
    else if (resource === null) estate.remove(entry.resource);
  });
  const usages = new Usages({
    connections,
    catalog,
    clusterOf: (indexed) => estate.clusters.ofIndexed(indexed).cluster,
  });
  const imitation = openSandboxRepository(config, dataDirectory);
  const git = new Git({ connections, estate, hosts: new Hosts(config, imitation) }, log);
  const changes = new Changes({ ...sources, config, writer, pools, git, catalog, usages, log }, store);
  const samples = new Samples(store.database);
  const sampler = new Sampler({ ...sources, usages, samples }, log);
  const savings = new Savings({ connections, estate, usages, catalog });
  const metrics = new Metrics({ connections, estate, writer, changes, samples }, log);
  const importer = new Importer();
  const signIn = {
    config,
    signIns: new SignIns(store.database),
    oidc: config.auth.mode === 'oidc' && config.auth.oidc ? new Oidc(config.auth.oidc) : undefined,
  };
  const notifications = startNotifications({ ...sources, config, store, changes }, log);
  const upkeep = await startUpkeep(sources, config.history.retentionDays, log);
  git.start();
  changes.start();
  await seedProposals(config, changes, log);

  const reads = { connections, estate, usages };
  const routes = withOwnRoutes(config, [
    ...signInRoutes(signIn),
    ...sessionRoutes(config, connections),
    ...connectionRoutes(reads, () =>
      resetSandboxes({ ...reads, history, changes, git, imitation, sampler, config, log }),
    ),
    ...clusterRoutes({ ...reads, pools }),
    ...kindRoutes({ ...reads, config }),
    ...policyRoutes({ ...reads, config }),
    ...resourceRoutes(reads, history, git),
    ...gitRoutes(reads, git, changes, imitation),
    ...writeRoutes(writer, config),
    ...changeRoutes(changes, config),
    ...historyRoutes(sources),
    ...operationRoutes(reads),
    ...overviewRoutes({ ...reads, pools }),
    ...workloadRoutes({ ...reads, pools }),
    ...codeRoutes(reads, importer),
    ...costRoutes({ ...reads, samples, sampler }, savings),
    ...machineRoutes({ ...reads, catalog }),
    ...metricsRoutes(metrics),
  ]);

  return {
    app: createApp({ ...signIn, connections, log, routes, appDirectory, onAnswered: metrics.countRequest }),
    routes,
    log,
    services: { ...sources, store, writer, changes, notifier: notifications.notifier, importer, usages },
    reload: (next) =>
      reload({ config, connections, estate, dataDirectory, log }, withSandboxSecret(next, dataDirectory)),
    async close() {
      git.close();
      await changes.close();
      upkeep.stop();
      await notifications.close();
      sampler.close();
      savings.close();
      usages.close();
      importer.close();
      estate.close();
      connections.close();
      await store.close();
    },
  };
}
