import { paced } from '../../kit/paced.ts';
import type { PodSource } from '../../provider.ts';
import type { Cluster } from '../cluster.ts';
import { Lists } from './lists.ts';
import { countWaiting, readRunning, readWaiting } from './read-pods.ts';

export function createPodSource(cluster: Cluster): PodSource {
  const { api, confinedTo } = cluster;
  function lists(): Lists {
    const fresh = new Lists(api, confinedTo);
    if (confinedTo) fresh.gaps.push('Pods outside the namespaces that the connection is limited to.');
    return fresh;
  }

  return {
    running: paced(() => readRunning(lists())),
    waiting: paced(() => readWaiting(lists())),
    countWaiting: paced(async () => ({
      count: await countWaiting(lists()),
      isPartial: confinedTo !== undefined,
    })),
    async nodes() {
      const read = new Lists(api);
      const [factsOf, claims] = await Promise.all([
        read.optional('The annotations and sizes of nodes', cluster.nodes.facts()),
        read.optional('Grace periods, which override a hold', cluster.claims()),
      ]);
      const withGrace = new Set(claims?.flatMap(({ node, hasGracePeriod }) => (hasGracePeriod ? node : [])));
      return {
        gaps: read.gaps,
        factsOf(name) {
          const facts = factsOf?.(name);
          return facts && { ...facts, hasGracePeriod: withGrace.has(name) };
        },
      };
    },
  };
}
