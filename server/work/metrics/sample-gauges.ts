import { Registry } from 'prom-client';
import { waitAtMost } from '#providers/kit/wait.ts';
import { inSlices } from '#server/base/in-slices.ts';
import type { Logger } from '#server/base/log.ts';
import type { Connections, OpenConnection } from '#server/state/connections/connections.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import { dayOf, daysBefore, type Sample, type Samples } from '#server/state/usage/samples.ts';
import { clusterNames, clustersTouchedBy, type Gap } from './clusters.ts';
import { gauge, textOf } from './gauge.ts';

/** A sample lists every resource that has nodes, so it is read rarely. Only one with gaps is taken again that day. */
const KEPT_MS = { whole: 60 * 60_000, partial: 5 * 60_000, absent: 0 };
/** A slow database must not cost the scrape its other metrics. */
const MAX_WAIT_MS = 2000;

export interface SampleSources {
  connections: Connections;
  estate: Estate;
  samples: Samples;
}

const sampleOf = ({ id, sandbox }: OpenConnection, samples: Sample[]): Sample | undefined =>
  samples.find((sample) => sample.connection === id && sample.sandbox === sandbox);

/**
 * Nodes and cost, from the day's stored sample. Live nodes are read only while someone looks at them, so they would
 * come and go, and differ between replicas.
 */
export class SampleGauges {
  readonly #sources: SampleSources;
  readonly #log: Logger;
  #last: { text: string; basis: string; keptUntil: number } | undefined;
  #reading: Promise<void> | undefined;

  constructor(sources: SampleSources, log: Logger) {
    this.#sources = sources;
    this.#log = log;
  }

  /** Never rejects. While the database does not answer, it gives the last figures, whose date says how old they are. */
  async read(): Promise<string> {
    const { connections, estate } = this.#sources;
    const clusters = estate.clusters.all().map(({ name, members }) => [name, members]);
    const today = dayOf(Date.now());
    const basis = JSON.stringify([today, connections.all.map(({ id, sandbox }) => [id, sandbox]), clusters]);
    if (this.#last?.basis !== basis || performance.now() >= this.#last.keptUntil) {
      this.#reading ??= this.#readAgain(today, basis)
        .catch((error: unknown) => this.#log.withError(error).warn('The cost sample could not be read'))
        .finally(() => (this.#reading = undefined));
      await waitAtMost(MAX_WAIT_MS, this.#reading);
    }
    return this.#last?.text ?? gaugesOf(this.#sources, []);
  }

  async #readAgain(today: string, basis: string): Promise<void> {
    const { connections, samples } = this.#sources;
    const yesterday = daysBefore(today, 1);
    const todays = await samples.between(today, today);
    const latest = todays.length > 0 ? todays : await samples.between(yesterday, yesterday);
    const text = await gaugesOf(this.#sources, latest);
    const isWhole = connections.all.every((connection) => sampleOf(connection, todays)?.unread.length === 0);
    const keptMs = KEPT_MS[latest.length === 0 ? 'absent' : isWhole ? 'whole' : 'partial'];
    this.#last = { text, basis, keptUntil: performance.now() + keptMs };
  }
}

async function gaugesOf(
  { connections, estate: { clusters } }: SampleSources,
  stored: Sample[],
): Promise<string> {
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
  for (const open of connections.all) {
    const connection = open.id;
    const sample = sampleOf(open, stored);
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
  return textOf(registry);
}
