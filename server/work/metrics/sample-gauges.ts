import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Registry } from 'prom-client';
import { inSlices } from '#server/base/in-slices.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import { dayOf, daysBefore, type Sample, type Samples } from '#server/state/usage/samples.ts';
import { clusterNames, clustersTouchedBy, type Gap } from './clusters.ts';
import { gauge } from './gauge.ts';

/** A sample lists every resource that has nodes, and changes a few times a day at most. */
const KEPT_MS = 5 * 60_000;
/** A slow database must not cost the scrape its other metrics. */
const PATIENCE_MS = 2000;

export interface SampleSources {
  connections: Connections;
  estate: Estate;
  samples: Samples;
}

/**
 * Nodes and cost, from the day's stored sample. Live nodes are read only while someone looks at them, so they would
 * come and go, and differ between replicas.
 */
export class SampleGauges {
  readonly #sources: SampleSources;
  readonly #log: Logger;
  #last: { registry: Registry; basis: string; keptUntil: number } | undefined;
  #reading: Promise<void> | undefined;

  constructor(sources: SampleSources, log: Logger) {
    this.#sources = sources;
    this.#log = log;
  }

  /** Never rejects. While the database does not answer, it gives the last figures, whose date says how old they are. */
  async read(): Promise<Registry> {
    const { connections, estate } = this.#sources;
    const clusters = estate.clusters.all().map(({ name, members }) => [name, members]);
    const basis = JSON.stringify([connections.all.map(({ id, sandbox }) => [id, sandbox]), clusters]);
    if (this.#last?.basis !== basis || performance.now() >= this.#last.keptUntil) {
      this.#reading ??= this.#readAgain(basis)
        .catch((error: unknown) => this.#log.warn({ err: error }, 'The cost sample could not be read'))
        .finally(() => (this.#reading = undefined));
      await Promise.race([this.#reading, sleep(PATIENCE_MS, undefined, { ref: false })]);
    }
    return this.#last?.registry ?? gaugesOf(this.#sources, []);
  }

  async #readAgain(basis: string): Promise<void> {
    const { samples } = this.#sources;
    const today = dayOf(Date.now());
    const yesterday = daysBefore(today, 1);
    const todays = await samples.between(today, today);
    const latest = todays.length > 0 ? todays : await samples.between(yesterday, yesterday);
    const registry = await gaugesOf(this.#sources, latest);
    this.#last = { registry, basis, keptUntil: performance.now() + (latest.length > 0 ? KEPT_MS : 0) };
  }
}

async function gaugesOf(
  { connections, estate: { clusters } }: SampleSources,
  stored: Sample[],
): Promise<Registry> {
  const registry = new Registry();
  const takenOn = gauge(
    registry,
    'fleetform_sample_day_timestamp_seconds',
    ['connection'],
    'The start of the day, in UTC, on which nodes and cost were sampled. Absent while there is no sample.',
  );
  const gapCount = gauge(
    registry,
    'fleetform_sample_gaps',
    ['connection'],
    'Resources, kinds and parents that the sample could not read, or 1 for the whole connection.',
  );
  const nodes = gauge(registry, 'fleetform_cluster_nodes', ['cluster'], "Nodes in the day's sample.");
  const complete = gauge(
    registry,
    'fleetform_cluster_nodes_complete',
    ['cluster'],
    '0 if a gap in the sample may leave nodes, and their cost, out.',
  );
  const unpriced = gauge(
    registry,
    'fleetform_cluster_unpriced_nodes',
    ['cluster'],
    'Nodes that the cost leaves out, because their price is unknown.',
  );
  const cost = gauge(
    registry,
    'fleetform_cluster_monthly_cost',
    ['cluster', 'capacity', 'currency'],
    "A month of the sample's nodes, at list prices or estimates of them.",
  );

  const sampled = new Set<string>();
  const counted = new Set<string>();
  const incomplete = new Set<string>();
  for (const { id: connection, sandbox } of connections.all) {
    const sample = stored.find((each) => each.connection === connection && each.sandbox === sandbox);
    const gaps: Gap[] = sample?.unread ?? [{ connection }];
    if (sample) {
      sampled.add(connection);
      takenOn.set({ connection }, Date.parse(sample.day) / 1000);
    }
    gapCount.set({ connection }, gaps.length);
    await inSlices(gaps, (gap) => {
      for (const name of clustersTouchedBy(clusters, gap)) incomplete.add(name);
    });
  }
  await inSlices(
    stored.flatMap(({ parts }) => parts),
    (part) => {
      // A reload may have taken away the connection that these nodes were counted under.
      const owner = part.listedBy.find(({ connection }) => sampled.has(connection));
      if (!owner) return;
      const { cluster } = clusters.of(owner);
      counted.add(cluster);
      nodes.inc({ cluster }, part.nodes);
      unpriced.inc({ cluster }, part.unpricedNodes);
      for (const { amount, currency } of part.onDemand)
        cost.inc({ cluster, capacity: 'on-demand', currency }, amount);
      for (const { amount, currency } of part.spot) cost.inc({ cluster, capacity: 'spot', currency }, amount);
    },
  );
  for (const cluster of new Set([...clusterNames(clusters), ...counted])) {
    complete.set({ cluster }, Number(!incomplete.has(cluster)));
    // Nothing found is zero only if everything was read.
    if (!incomplete.has(cluster)) for (const count of [nodes, unpriced]) count.inc({ cluster }, 0);
  }
  return registry;
}
