import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredChange } from '#core/api/changes.ts';
import { LATE_LANDING_MS } from '#server/state/history/settle.ts';
import { draw } from './faults.ts';
import { startReplicas, type Replicas, type ReplicaOptions } from './replicas.ts';
import { prepareItems, type SoakItem } from './wave-items.ts';

export interface WaveSoakOptions extends ReplicaOptions {
  /** One more is proposed, and never approved. */
  changes: number;
  itemsEach: number;
}

interface Proposal {
  id: string;
  items: SoakItem[];
}

const WAVES = { sizes: [1, 3], pauseSeconds: 0.1 };

/** Two replicas on one PostgreSQL apply changes in waves, while their providers misbehave and they are killed. */
export async function soakWaves(options: WaveSoakOptions) {
  const replicas = await startReplicas(options);
  try {
    const proposals: Proposal[] = [];
    while (proposals.length <= options.changes)
      proposals.push(await propose(replicas, proposals.length, options));
    const [unapproved, ...approved] = proposals as [Proposal, ...Proposal[]];
    for (const { id } of approved) await replicas.as('approver', 0).call('POST', `changes/${id}/approve`, {});
    // What the approver saw of these is no longer what they would do.
    const overtaken = approved.map(({ items }) => items[0]!);
    for (const item of overtaken) await item.overtake();
    const leaksWhileOpen = await replicas.leaks();

    await replicas.misbehave(true);
    const resumes = await Promise.all(proposals.map((proposal) => operate(replicas, proposal, options.seed)));
    await replicas.misbehave(false);

    const ends = (await Promise.all(approved.map((proposal) => settledEnd(replicas, proposal)))).flat();
    const namesOf = (found: { name: string }[]) => found.map(({ name }) => name);
    const timesSent = ({ name }: SoakItem) => replicas.writesOf(name);
    const states: Record<string, number> = {};
    for (const { state } of ends) states[state] = (states[state] ?? 0) + 1;
    return {
      ...replicas.report(),
      resumes: resumes.reduce((sum, count) => sum + count),
      states,
      violations: {
        lost: namesOf(
          ends.filter(({ state, landed }) => state === 'pending' || (state === 'applied' && !landed)),
        ),
        unrecorded: namesOf(ends.filter(({ state, landed }) => landed && state !== 'applied')),
        sentTwice: namesOf(proposals.flatMap(({ items }) => items).filter((item) => timesSent(item) > 1)),
        sentUnapproved: namesOf([...unapproved.items, ...overtaken].filter((item) => timesSent(item) > 0)),
        onTwoReplicas: replicas.overlaps,
        leaks: [...leaksWhileOpen, ...(await replicas.leaks())],
      },
    };
  } finally {
    await replicas.stop();
  }
}

async function propose(
  replicas: Replicas,
  number: number,
  { itemsEach }: WaveSoakOptions,
): Promise<Proposal> {
  const items = await prepareItems(replicas, `change${number}`, itemsEach);
  const change = { title: `Change ${number}`, waves: WAVES, items: items.map(({ body }) => body) };
  const { status, body } = await replicas.as('proposer', number).call('POST', 'changes', change);
  if (status !== 201) throw new Error(`The soak could not be set up: ${JSON.stringify(body)}`);
  return { id: body.id, items };
}

/** An impatient operator, who resumes the change at both replicas whenever it stops. Gives how often. */
async function operate(replicas: Replicas, { id, items }: Proposal, seed: number): Promise<number> {
  const deadline = Date.now() + 3 * LATE_LANDING_MS + items.length * 10_000;
  let resumes = 0;
  for (let turn = 0; Date.now() < deadline; turn++) {
    const operator = replicas.as('operator', draw(seed, `${id} ${turn}`, 2));
    const change: StoredChange = await operator.read(`changes/${id}?plans=false`);
    if (change.state !== 'applying') {
      const isUnsent = change.items.some(
        ({ state, entry }) => state === 'pending' || (state === 'failed' && !entry),
      );
      if (!isUnsent) break;
      const replies = await Promise.all(
        [0, 1].map((at) => replicas.as('operator', at).call('POST', `changes/${id}/apply`, {})),
      );
      if (replies.every(({ body }) => body.code === 'approval-required')) break;
      resumes++;
    }
    await sleep(150);
  }
  return resumes;
}

/** Each item's end, once history has had time to find the unanswered writes that did land. */
async function settledEnd(replicas: Replicas, { id, items }: Proposal) {
  const landed = await Promise.all(items.map((item) => item.hasLanded()));
  const deadline = Date.now() + LATE_LANDING_MS;
  for (;;) {
    const change: StoredChange = await replicas.as('operator', 0).read(`changes/${id}`);
    const ends = change.items.map(({ state }, index) => ({
      name: items[index]!.name,
      state,
      landed: landed[index],
    }));
    if (Date.now() > deadline || !ends.some((end) => end.landed && end.state === 'unknown')) return ends;
    await sleep(500);
  }
}
