import { identifiers } from '../kit/identifiers.ts';
import type { KindSummary } from '#core/api/kinds.ts';
import type { Issue } from '#core/issue.ts';
import { omit, withoutNulls, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { textOf } from '../kit/facts.ts';
import { lazyList } from '../kit/lazy-list.ts';
import { refusalAt } from '../kit/refusals.ts';
import type { Kind, LazyList } from '../provider.ts';
import type { Client } from './client.ts';
import { fleetMachines } from './machines.ts';
import { fleetNodes } from './nodes.ts';
import { fleetOffer } from './offer.ts';
import { KEY_NEEDED } from './schema/clouds.ts';
import { fleetSchema } from './schema/fleet.ts';
import { enabledClouds, isMask, READ_ONLY, toStored } from './stored.ts';
import { API_KEY } from './values.ts';

export const fleetSummary: KindSummary = {
  id: 'fleet',
  title: 'Fleet',
  pluralTitle: 'Fleets',
  description: 'Ties cloud accounts to a cluster and bounds the machines that may be started in them.',
  parentTitle: 'Cluster',
};

/** All of the document, known to us or not: Cloudfleet resets whatever an update leaves out, except the key. */
const bodyOf = (document: JsonObject): JsonObject => withoutNulls(omit(document, READ_ONLY));

export function fleetKind(client: Client): Kind {
  async function listLazily(cluster: string): Promise<LazyList> {
    const fleets = await client.fleets(cluster);
    return lazyList(fleets, () => fleets.map((fleet) => toStored(cluster, fleet)));
  }

  return {
    summary: fleetSummary,

    parents: async () =>
      (await client.clusters()).map(({ id, name, region, status, endpoint }) => ({
        id,
        name: name || id,
        detail: [region, status !== 'deployed' && status].filter(Boolean).join(', ') || undefined,
        identifiers: [...identifiers.issuedBy('cloudfleet', id), ...identifiers.apiServer(endpoint)],
      })),

    describe: async () => ({
      schema: fleetSchema,
      namePath: '/id',
      blank: {},
      hints: {},
      actions: [],
      starters: [],
      options: {},
      denied: {},
    }),

    listLazily,
    list: async (cluster) => (await listLazily(cluster)).items(),
    read: async (cluster, id) => toStored(cluster, await client.fleet(cluster, id)),
    ...fleetNodes(client),
    offer: async (_cluster, document) => fleetOffer(textOf(document.id) ?? '', document),
    machines: async (_cluster, document) => fleetMachines(document),

    async prepareCreate(cluster, document) {
      const id = textOf(document.id) ?? '';
      const taken = (await client.fleets(cluster)).some((fleet) => fleet.id === id);
      const request = client.creation(cluster, bodyOf(document));
      return {
        request,
        issues: [
          ...(taken ? [refusalAt('/id', `This cluster already has a fleet named "${id}".`)] : []),
          ...keyIssues(document),
        ],
        send: () => client.send(request).then(() => ({ id })),
      };
    },

    async prepareUpdate({ parent, id, document: stored }, document) {
      const request = client.replacement(parent, id, omit(bodyOf(document), ['id']));
      const issues = [...keyIssues(document), ...keyLoss(stored, document)];
      return { request, issues, send: () => client.send(request).then(() => undefined) };
    },

    async prepareDelete({ parent, id }) {
      const request = client.deletion(parent, id);
      return {
        request,
        effect: {
          impact: 'replaces-nodes',
          likely: true,
          note: "The fleet's nodes are removed. Their pods wait until another fleet has room for them.",
        },
        send: () => client.send(request).then(() => ({ pending: false })),
      };
    },
  };
}

function keyLoss(stored: JsonObject, document: JsonObject): Issue[] {
  const isTurnedOff =
    enabledClouds(stored).includes('hetzner') && !enabledClouds(document).includes('hetzner');
  if (!isTurnedOff || getAt(document, API_KEY) === null) return [];
  const message =
    'Turning Hetzner off may discard its stored API key. To turn it on again, you will need the key.';
  return [{ path: '/hetzner', message, severity: 'warning' }];
}

/** The two cases in which Cloudfleet would quietly keep the old key. */
function keyIssues(document: JsonObject): Issue[] {
  const key = getAt(document, API_KEY);
  if (isMask(key)) return [refusalAt(API_KEY, 'These asterisks are a mask. Enter the key itself.')];
  return key === null && enabledClouds(document).includes('hetzner') ? [refusalAt(API_KEY, KEY_NEEDED)] : [];
}
