import type { KindSummary } from '#core/api/kinds.ts';
import { canonical } from '#core/json.ts';
import { ProviderError } from '../kit/errors.ts';
import type { Connection, ConnectionContext, Kind } from '../provider.ts';
import { createApi } from './client/api.ts';
import { cached } from '../kit/cached.ts';
import { apiVersionOf, discover, idOf, type ResourceType } from './client/discovery.ts';
import { openTransport } from './client/transport.ts';
import { createCluster } from './cluster.ts';
import { createIdentifiers } from './identifiers.ts';
import { createKind } from './kind.ts';
import { createOrigins } from './origin/index.ts';
import { overlayFor, overlays } from './overlays/index.ts';
import { permissionsOf } from './permissions.ts';
import { createPodSource } from './pods/source.ts';
import type { Settings } from './settings.ts';

const REDISCOVER_MS = 30_000;

export function connect(settings: Settings, context: ConnectionContext): Connection {
  const transport = openTransport(settings, context);
  const api = createApi(transport, context.onCall);
  const further = [...new Set(settings.kinds)].filter((id) => !overlayFor(id));
  const types = cached(REDISCOVER_MS, () => discover(api, [...overlays, ...further.map((id) => ({ id }))]));
  const cluster = createCluster(api, types, settings.namespaces);
  // A kind keeps its identity, and so its watch, for as long as the cluster serves it in the same way.
  const known = new Map<string, Kind & { close(): void }>();

  return {
    async kinds() {
      const served = await types();
      const kinds = served.map((type) => {
        const summary = summarise(type, served);
        const key = canonical({ ...type, title: summary.title });
        const kind = known.get(key) ?? createKind(cluster, type, summary);
        known.set(key, kind);
        return kind;
      });
      const missing = [...new Set(settings.kinds)].filter((id) => !served.some((type) => idOf(type) === id));
      return [...kinds, ...missing.map(unserved)];
    },
    credentials: () => transport.credentials(),
    identifiers: createIdentifiers(api),
    pods: createPodSource(cluster),
    permissions: (needs) => permissionsOf(cluster, settings, needs),
    originOf: createOrigins(api),
    hasMoved: () => transport.hasMoved?.() ?? false,
    close() {
      for (const kind of known.values()) kind.close();
      cluster.nodes.close();
      transport.close();
    },
  };
}

function summarise(type: ResourceType, served: ResourceType[]): KindSummary {
  const isShared = served.some((other) => other !== type && other.kind === type.kind);
  const suffix = isShared ? ` (${type.group})` : '';
  // The plural in the kind's own capitals: `ec2nodeclasses` becomes EC2NodeClasses.
  const plural = type.plural.replaceAll(/./g, (letter, index: number) => {
    const isStem = type.kind.toLowerCase().startsWith(type.plural.slice(0, index + 1));
    return isStem ? type.kind.charAt(index) : letter;
  });
  return {
    id: idOf(type),
    title: `${type.kind}${suffix}`,
    pluralTitle: `${plural}${suffix}`,
    description: overlayFor(idOf(type))?.description ?? `A custom resource of ${apiVersionOf(type)}.`,
    ...(type.namespaced && { parentTitle: 'Namespace' }),
  };
}

/** A kind that the configuration names and the cluster lacks. It is listed so that the mistake is seen. */
function unserved(id: string): Kind {
  const message = `The cluster does not serve ${id}. Install its CRD, or take it out of the connection's kinds.`;
  const refuse = (): Promise<never> => Promise.reject(new ProviderError('not-found', message));
  return {
    summary: { id, title: id, pluralTitle: id, description: 'Not installed in this cluster.' },
    parents: refuse,
    describe: refuse,
    list: refuse,
    listAll: refuse,
    read: refuse,
    prepareCreate: refuse,
    prepareUpdate: refuse,
    prepareDelete: refuse,
  };
}
