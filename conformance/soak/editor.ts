import { addressPath, type Address, type Place } from '#core/address.ts';
import type { JsonObject } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { SECRET_MARK, type Client } from './client.ts';
import { draw } from './faults.ts';

/** Two editors share each fleet, and an update replaces all of it. Each counts upwards in a field of their own. */
const COUNTERS = [
  { path: '/limits/cpu', set: (fleet: JsonObject, count: number) => setAt(fleet, '/limits/cpu', count) },
  {
    path: '/taints/0/value',
    set: (fleet: JsonObject, count: number) =>
      setAt(fleet, '/taints', [{ key: 'count', value: String(count), effect: 'NoSchedule' }]),
  },
];

export interface Desk {
  number: number;
  seed: number;
  client: Client;
  fleet: Address;
  /** Shared by all editors, who each add labels to them. */
  groups: Address[];
  newGroups: Place;
}

const pathOf = (address: Partial<Address>) => `resources/${addressPath(address)}`;

/** One person who keeps saving, and remembers what the gateway acknowledged. */
export function createEditor({ number, seed, client, fleet, groups, newGroups }: Desk) {
  const counter = COUNTERS[number % COUNTERS.length]!;
  const labels: { group: Address; key: string }[] = [];
  const lost: string[] = [];
  const createdNames: string[] = [];
  const acknowledgedNotes: string[] = [];
  let acknowledgedCount = 0;

  async function readFleet(): Promise<JsonObject> {
    const { document } = await client.read(pathOf(fleet));
    if (Number(getAt(document, counter.path) ?? 0) < acknowledgedCount)
      lost.push(`${fleet.id}${counter.path}=${acknowledgedCount}`);
    return document;
  }
  async function count(save: number, note: string) {
    const base = await readFleet();
    const draft = setAt(counter.set(base, save), '/hetzner/apiKey', secretFor(save));
    const reply = await client.call('PUT', pathOf(fleet), { base, draft, note });
    if (reply.status === 200) acknowledgedCount = save;
    return reply;
  }
  async function label(save: number, note: string) {
    const group = groups[draw(seed, `group ${save}`, groups.length)]!;
    const base = (await client.read(pathOf(group))).document;
    const reply = await client.call('PUT', pathOf(group), {
      base,
      draft: setAt(base, `/labels/${note}`, 'x'),
      note,
    });
    if (reply.status === 200) labels.push({ group, key: note });
    return reply;
  }
  // Spot gives each group its own id and allows equal names, so a create that is sent twice shows.
  const create = (name: string) =>
    client.call('POST', pathOf(newGroups), { draft: { name }, note: name }, { 'Idempotency-Key': name });
  async function createImpatiently(_: number, name: string) {
    createdNames.push(name);
    await Promise.all([create(name), create(name)]);
    return create(name);
  }

  return {
    createdNames,
    acknowledgedNotes,
    /** Makes one save, and gives its outcome. */
    async save(save: number): Promise<string> {
      const note = `soak-${save}`;
      const steps = [count, count, count, count, label, label, label, label, label, createImpatiently];
      const { status, body } = await steps[draw(seed, `step ${save}`, steps.length)]!(save, note);
      if (status !== 200 && status !== 201) return body.code;
      acknowledgedNotes.push(note);
      return 'acknowledged';
    },
    repeatCreates: () => Promise.all(createdNames.map(create)),
    /** The acknowledged saves that the providers do not hold. */
    async lostSaves(): Promise<string[]> {
      await readFleet();
      for (const group of groups) {
        const { document } = await client.read(pathOf(group));
        lost.push(
          ...labels
            .filter((each) => each.group === group && !document.labels?.[each.key])
            .map(({ key }) => key),
        );
      }
      return lost;
    },
  };
}

/** Hetzner's keys are 64 letters and digits. */
export const secretFor = (save: number): string => `${SECRET_MARK}${save}`.padEnd(64, 'x');
