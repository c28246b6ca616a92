import { z } from 'zod';
import type { Operation } from '#core/api/kinds.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Kind, Provider, Stored } from '#providers/provider.ts';

export const TOY_CREDENTIAL = 'toy-credential-4f1c9a';

const schema: Schema = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    size: { type: 'integer', 'x-impact': 'new-nodes' },
    apiKey: { type: 'string', writeOnly: true },
    userData: { type: 'string', 'x-sensitive': true },
  },
};

export function pool(parent: string, id: string, changes: Partial<Stored> = {}): Stored {
  const status = { state: 'ready', label: 'Ready' } as const;
  return { parent, id, name: id, document: { name: id, size: 1 }, status, facts: [], ...changes };
}

/** A provider of one kind, `pool`, whose resources, delays and faults a test sets directly. */
export function toyProvider(items: Stored[], id = 'toy') {
  const toy = {
    items,
    /** Each call, as `list east`. */
    calls: [] as string[],
    operations: {} as Record<string, Operation[]>,
    /** Runs between a call's reading of the state and its answer. It may wait or throw. */
    beforeAnswer: (_call: string): unknown => undefined,
  };

  async function answer<Result>(call: string, compute: () => Result): Promise<Result> {
    toy.calls.push(call);
    const result = structuredClone(compute());
    await toy.beforeAnswer(call);
    return result;
  }
  function find(parent: string, id: string): Stored {
    const found = toy.items.find((item) => item.parent === parent && item.id === id);
    if (!found) throw new ProviderError('not-found', `There is no pool "${id}".`);
    return found;
  }
  const prepared = <Result>(method: string, change: () => Result) =>
    Promise.resolve({ request: { method, url: 'https://toy.invalid/' }, send: () => answer(method, change) });

  const roll = { name: 'roll', title: 'Roll', effect: 'Replaces nodes.', impact: 'replaces-nodes' } as const;
  const kind: Kind = {
    summary: {
      id: 'pool',
      title: 'Pool',
      pluralTitle: 'Pools',
      description: 'Nodes.',
      parentTitle: 'Cluster',
    },
    parents: () =>
      answer('parents', () =>
        [...new Set(toy.items.map(({ parent }) => parent))].map((id) => ({ id, name: `${id} cluster` })),
      ),
    describe: async (parent) => ({
      schema,
      namePath: '/name',
      blank: {},
      hints: parent
        ? {
            '/size': { value: 3, source: 'the cluster' },
            '/userData': { value: 'echo inherited-script', source: 'the cluster' },
          }
        : {},
      actions: [roll],
      starters: [
        {
          name: 'copy',
          title: 'Copy',
          description: 'Copies a pool.',
          parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
        },
      ],
      options: {},
      denied: {},
    }),
    list: (parent) => answer(`list ${parent}`, () => toy.items.filter((item) => item.parent === parent)),
    read: (parent, id) => answer(`read ${id}`, () => find(parent, id)),
    nodes: ({ id }) => answer(`nodes ${id}`, () => ({ items: [{ name: `${id}-1`, labels: {} }] })),
    activity: ({ id }) =>
      answer(`activity ${id}`, () => ({ actions: [roll], operations: toy.operations[id] ?? [] })),
    start: (parent, _, { id }) => answer('start', () => find(parent, id as string).document),
    prepareCreate: (parent, document) =>
      prepared('POST', () => {
        const id = document.name as string;
        toy.items.push(pool(parent, id, { document }));
        return { id };
      }),
    prepareUpdate: ({ parent, id }, document) =>
      prepared('PUT', () => void (find(parent, id).document = document)),
    prepareDelete: ({ parent, id }) =>
      prepared('DELETE', () => {
        toy.items.splice(toy.items.indexOf(find(parent, id)), 1);
        return { pending: false };
      }),
    prepareAction: () => prepared('POST', () => ({ message: 'Rolling.' })),
  };

  const provider: Provider = {
    id,
    title: 'Toy',
    settings: z.strictObject({}),
    variables: [],
    fromEnvironment: () => undefined,
    connect: () => ({ kinds: async () => [kind], credentials: () => [TOY_CREDENTIAL] }),
    offlineKinds: [],
    sandbox: { connectionId: id, settings: {}, seed: () => ({}), handlers: () => [] },
  };
  return Object.assign(toy, { kind, provider });
}

export type Toy = ReturnType<typeof toyProvider>;

/** Holds back the answers to matching calls until it is released. */
export function hold(toy: Toy, pattern: RegExp): () => void {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  toy.beforeAnswer = (call) => (pattern.test(call) ? released : undefined);
  return release;
}
