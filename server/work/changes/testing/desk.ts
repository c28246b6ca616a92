import { expect, vi } from 'vitest';
import type { StoredChange } from '#core/api/changes.ts';
import type { JsonObject } from '#core/json.ts';
import { gatewayForTest, type TestGatewayOptions } from '#server/testing/gateway.ts';
import { pool } from '#server/testing/toy-provider.ts';
import { richToy } from '../../writes/testing/workbench.ts';
import type { ChangeEvent } from '../events.ts';

export const CHANGES = '/api/v1/changes';
export const addressOf = (id: string): string => `toy/pool/east/${id}`;

/** The pool `web`, and `p1`, `p2` and so on, each of size 5. */
export function toyWithPools(count: number, web: JsonObject = {}) {
  const toy = richToy(web);
  for (let number = 1; number <= count; number++)
    toy.items.push(pool('east', `p${number}`, { document: { name: `p${number}`, size: 5 } }));
  const find = (id: string) => toy.items.find((item) => item.id === id)!;
  return Object.assign(toy, {
    find,
    sizes: () => toy.items.filter(({ id }) => id !== 'web').map(({ document }) => document.size),
    edit: (id: string, changes: JsonObject) =>
      void (find(id).document = { ...find(id).document, ...changes }),
  });
}

export function resize(id: string, size = 6) {
  return { resource: addressOf(id), base: { name: id, size: 5 }, draft: { name: id, size } };
}

export const statesOf = ({ items }: StoredChange) => items.map(({ state }) => state);

/** A gateway in front of `toy`, with a person of each role. */
export async function desk(toy = toyWithPools(3), options: TestGatewayOptions = {}) {
  const config = { connections: [{ id: 'toy', provider: 'toy' }], ...options.config };
  const gateway = await gatewayForTest({ providers: [toy.provider], ...options, config });
  const events: ChangeEvent[] = [];
  gateway.services.changes.onEvent(async (event) => void events.push(event));

  function holding(token: string | undefined) {
    const get = (path: string) => gateway.request('GET', path, { token });
    const post = (path: string, body: object = {}) => gateway.request('POST', path, { token, body });
    const read = async (id: string): Promise<StoredChange> => (await get(`${CHANGES}/${id}`)).body;
    const glance = async (id: string): Promise<StoredChange> =>
      (await get(`${CHANGES}/${id}?plans=false`)).body;
    const atRest = (id: string) =>
      vi.waitFor(
        async () => {
          const change = await glance(id);
          expect(change.state).not.toBe('applying');
          return change;
        },
        { timeout: 8000, interval: 20 },
      );
    const act = (action: string, id: string, body?: object) => post(`${CHANGES}/${id}/${action}`, body);
    return {
      token,
      get,
      post,
      read,
      glance,
      atRest,
      act,
      async propose(items: object[], extras: object = {}): Promise<StoredChange> {
        const { status, body } = await post(CHANGES, { title: 'Resize', items, ...extras });
        expect(status, body.detail).toBe(201);
        return body;
      },
      /** Applies it, and waits until it has ended or stopped. */
      async apply(id: string, body?: object): Promise<StoredChange> {
        const { status, body: answer } = await act('apply', id, body);
        expect(status, answer.detail).toBe(200);
        return atRest(id);
      },
    };
  }
  const person = async (subject: string, role: 'viewer' | 'proposer' | 'editor', scopes = ['*']) =>
    holding(await gateway.token({ subject, role, scopes }));

  return {
    ...gateway,
    toy,
    events,
    holding,
    person,
    viewer: await person('viewer', 'viewer'),
    proposer: await person('proposer', 'proposer'),
    editor: await person('editor', 'editor'),
    approver: await person('approver', 'editor'),
  };
}
