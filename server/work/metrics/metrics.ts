import { collectDefaultMetrics, Registry } from 'prom-client';
import type { Logger } from '#server/base/log.ts';
import { countRequests, countWork, type AnsweredRequest, type EventSources } from './counters.ts';
import { indexGauges } from './index-gauges.ts';
import { SampleGauges, type SampleSources } from './sample-gauges.ts';

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

let ofProcess: Registry | undefined;

/** Its watchers of the event loop and the heap cannot be stopped, so they start once, and only if someone scrapes. */
function processMetrics(): Registry {
  if (ofProcess) return ofProcess;
  ofProcess = new Registry();
  collectDefaultMetrics({ register: ofProcess });
  // Gauges that are named like counters, which promtool refuses. Each is the sum of another.
  for (const name of ['handles', 'requests', 'resources'])
    ofProcess.removeSingleMetric(`nodejs_active_${name}_total`);
  return ofProcess;
}

/** What Prometheus is told. It checks no access, and a scrape neither calls a provider nor speeds up a refresh. */
export class Metrics {
  readonly countRequest: (request: AnsweredRequest) => void;
  readonly #counters = new Registry();
  readonly #sources: SampleSources;
  readonly #sampleGauges: SampleGauges;

  constructor(sources: EventSources & SampleSources, log: Logger) {
    this.#sources = sources;
    this.#sampleGauges = new SampleGauges(sources, log);
    this.countRequest = countRequests(this.#counters);
    countWork(this.#counters, sources);
  }

  /** Gauges are made afresh, so a cluster or a connection that has gone leaves no series behind. */
  async text(): Promise<string> {
    const gauges = await Promise.all([indexGauges(this.#sources), this.#sampleGauges.read()]);
    return gauges.join('') + (await Registry.merge([this.#counters, processMetrics()]).metrics());
  }
}
