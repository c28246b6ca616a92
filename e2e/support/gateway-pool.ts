import { apiAt } from './api.ts';
import { startGateway, type Gateway, type GatewayOptions } from './gateway.ts';

/** A worker's gateways. Starting one costs as much as a whole test, so tests take turns on them. */
export class GatewayPool {
  readonly #running = new Map<string, Gateway>();

  /** A gateway whose sandbox is in its first state. */
  async fresh(options: GatewayOptions) {
    const key = JSON.stringify(options);
    const used = this.#woken(key);
    if (used) await apiAt(used.url).call('POST', 'sandbox/reset');
    else this.#running.set(key, await startGateway(options));
    return this.#running.get(key)!;
  }

  /** A gateway on these connections alone. Give them new ids, since history outlives a connection. */
  async connectedTo(connections: object[]) {
    const key = 'reloaded';
    const used = this.#woken(key);
    if (used) await used.reload({ connections });
    else this.#running.set(key, await startGateway({ config: { connections } }));
    return this.#running.get(key)!;
  }

  /** Between tests. A gateway that nobody uses would go on refreshing its index. */
  suspend() {
    for (const gateway of this.#running.values()) gateway.signal('SIGSTOP');
  }

  async stop() {
    for (const gateway of this.#running.values()) await gateway.stop();
  }

  #woken(key: string) {
    const gateway = this.#running.get(key);
    gateway?.signal('SIGCONT');
    return gateway;
  }
}
