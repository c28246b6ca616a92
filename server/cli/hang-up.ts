import { loadConfig } from '#server/base/config/load.ts';
import { ConfigError } from '#server/base/errors.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import type { Gateway } from '../gateway.ts';

async function reloadFrom(file: string, { reload, log }: Gateway): Promise<void> {
  try {
    await reload(loadConfig(file));
  } catch (error) {
    const message = 'The configuration was not reloaded. The old one stays in force';
    // It names keys and lines of the file, and never repeats a value that could be a secret.
    if (error instanceof ConfigError) log.error(holdsNoSecret({ problem: error.message }), message);
    else log.withError(error).error(message);
  }
}

/**
 * Reloads the file on SIGHUP, one reload at a time. Call it before start-up, since a signal that nothing hears ends
 * the process: an early one waits for the gateway.
 */
export function reloadOnHangUp(file: string, starting: Promise<Gateway>): void {
  let queue = Promise.resolve();
  process.on('SIGHUP', () => {
    queue = queue.then(() =>
      starting.then(
        (gateway) => reloadFrom(file, gateway),
        // The command itself reports a failed start.
        () => {},
      ),
    );
  });
}
