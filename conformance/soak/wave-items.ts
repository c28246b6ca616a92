import { addressPath, type Place } from '#core/address.ts';
import type { NewItem } from '#core/api/changes.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { STAGING } from '#providers/cloudfleet/sandbox/seed.ts';
import { secretFor } from './editor.ts';
import type { Replicas } from './replicas.ts';

/** Each has a resource of its own, and every write for it holds its name. */
export interface SoakItem {
  name: string;
  body: NewItem;
  hasLanded(): Promise<boolean>;
  /** Changes the same field directly. */
  overtake(): Promise<void>;
}

/** In turn: a fleet's limit and secret, a group's label, and a new group, of which Spot would allow two. */
export async function prepareItems(replicas: Replicas, change: string, count: number): Promise<SoakItem[]> {
  const client = replicas.as('operator', 0);
  const fleets = { connection: 'cloudfleet', kind: 'fleet', parent: STAGING };
  const groups = { connection: 'spot', kind: 'aks-vng', parent: replicas.oceanId };

  async function write(method: string, path: string, body: object) {
    const reply = await client.call(method, `resources/${path}`, body);
    if (reply.status >= 300) throw new Error(`The soak could not be set up: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }
  async function update(
    name: string,
    place: Place,
    first: JsonObject,
    path: string,
    [value, other]: (string | number)[],
  ): Promise<SoakItem> {
    const { id, document: base } = await write('POST', addressPath(place), { draft: first });
    const resource = addressPath({ ...place, id });
    const edited = setAt(base, path, value);
    const draft = place === fleets ? setAt(edited, '/hetzner/apiKey', secretFor(1)) : edited;
    return {
      name,
      body: { resource, base, draft },
      hasLanded: async () => getAt((await client.read(`resources/${resource}`)).document, path) === value,
      overtake: () => write('PUT', resource, { base, draft: setAt(base, path, other) }),
    };
  }
  const makers = [
    (id: string) =>
      update(id, fleets, { id, hetzner: { enabled: true, apiKey: secretFor(0) } }, '/limits/cpu', [64, 32]),
    (name: string) => update(name, groups, { name }, '/labels/soak', [name, 'other']),
    async (name: string): Promise<SoakItem> => ({
      name,
      body: { type: 'create', resource: addressPath(groups), draft: { name } },
      hasLanded: async () => replicas.hasGroup(name),
      overtake: () => Promise.reject(new Error('A create has no field to overtake.')),
    }),
  ];

  const items: SoakItem[] = [];
  while (items.length < count)
    items.push(await makers[items.length % makers.length]!(`${change}-item${items.length}`));
  return items;
}
