import { once } from 'node:events';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { environmentConfig, loadConfig } from '#server/base/config/load.ts';
import { DEFAULT_DATA_DIRECTORY, type Config } from '#server/base/config/schema.ts';
import { messageOf } from '#server/base/errors.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { sandboxConfig, type SandboxFlags } from '../demo/config.ts';
import { createGateway } from '../gateway.ts';
import { listen } from '../http/listen.ts';
import { isLoopback } from '#providers/kit/hosts.ts';
import { prefixOf } from '../http/origins.ts';
import { wrongUsage } from './exit.ts';
import { reloadOnHangUp } from './hang-up.ts';

export interface ServeOptions extends SandboxFlags {
  config?: string;
  fromEnv?: boolean;
  port: number;
  host: string;
  data?: string;
  logLevel?: string;
}

/** Long enough for a write to reach the provider's time-out, and short of the 30 seconds that Kubernetes allows. */
const GRACE_MS = 25_000;

function configOf({ config, fromEnv, large, faults }: ServeOptions): Config {
  if (config !== undefined) return loadConfig(config);
  return fromEnv ? environmentConfig(process.env) : sandboxConfig({ large, faults });
}

export async function run(options: ServeOptions): Promise<void> {
  const { host, port, data = DEFAULT_DATA_DIRECTORY } = options;
  const config = configOf(options);
  const isLocal = config.auth.mode === 'local';
  if (isLocal && !isLoopback(host)) {
    throw wrongUsage(
      `--host ${host}: in local mode everyone who connects is an editor, so the gateway listens only on loopback. ` +
        'Set auth.mode to token or oidc in a configuration file.',
    );
  }

  // Each refresh leaves the providers' replies behind, and V8 would let the heap grow fourfold before collecting.
  setFlagsFromString('--heap-growing-percent=10');
  // Filling the index teaches V8 to put short-lived copies among the long-lived, which leaves its pages half empty.
  setFlagsFromString('--no-allocation-site-pretenuring');

  // A person at a terminal needs the address and what goes wrong, not a line for each request.
  const { isTTY } = process.stdout;
  const level = options.logLevel ?? (isTTY ? 'warn' : 'info');
  const starting = createGateway({ config, dataDirectory: resolve(data), log: { level } });
  if (options.config !== undefined) reloadOnHangUp(options.config, starting);
  const gateway = await starting;
  const { log } = gateway;
  try {
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    const listener = await listen(gateway.app, host, port).catch((error: unknown) => {
      throw wrongUsage(
        `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port or --host.`,
      );
    });
    const url = listener.origin + prefixOf(config);
    if (isTTY) process.stdout.write(`Fleetform is serving ${config.source} at ${url}\n`);
    const connections = config.connections.map(({ id }) => id);
    log.info(holdsNoSecret({ url, mode: config.auth.mode, connections }), 'Serving');
    if (isLocal && config.publicUrl && !isLoopback(config.publicUrl.hostname)) {
      log.warn('In local mode, everyone who can reach publicUrl is an editor');
    }

    await stopped;
    log.info('Stopping: waiting for the requests under way');
    await listener.close(GRACE_MS);
  } finally {
    await gateway.close();
  }
  log.info('Stopped');
  // A refresh may still be waiting on a provider, and nothing needs its answer.
  process.exit(0);
}
