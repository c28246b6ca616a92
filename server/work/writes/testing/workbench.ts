import type { JsonObject } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { pool as shapes } from '#core/testing/pool.ts';
import { gatewayForTest, type TestGatewayOptions, type TestRequest } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';

export const PLACE = '/api/v1/resources/toy/pool/east';
export const WEB = `${PLACE}/web`;

const schema: Schema = {
  ...shapes,
  properties: {
    ...shapes.properties,
    name: { type: 'string', 'x-immutable': true },
    size: { type: 'integer', maximum: 100, 'x-impact': 'new-nodes' },
    floor: { type: 'integer', 'x-impact': 'none' },
    profile: { type: 'string', default: 'calm' },
  },
  'x-kubernetes-validations': [
    {
      rule: '!has(self.floor) || !has(self.size) || self.floor <= self.size',
      message: 'floor is above size',
    },
  ],
};
const flag = (name: string): Schema => ({ type: 'object', properties: { [name]: { type: 'boolean' } } });

/** A provider with the pool `web`, whose schema has every shape and whose requests wrap the document. */
export function richToy(document: JsonObject = {}) {
  const toy = toyProvider([pool('east', 'web', { document: { name: 'web', size: 5, ...document } })]);
  const plain = { ...toy.kind };
  toy.kind.describe = async (parent) => {
    const description = await plain.describe(parent);
    const actions = description.actions.map((action) => ({
      ...action,
      appliesChanges: true,
      parameters: flag('gently'),
    }));
    return { ...description, schema, actions, options: { delete: flag('drain') } };
  };
  toy.kind.activity = async (current) => ({
    ...(await plain.activity!(current)),
    actions: (await toy.kind.describe()).actions,
  });
  toy.kind.prepareUpdate = async (current, next, options) => {
    const prepared = await plain.prepareUpdate(current, next, options);
    return { ...prepared, request: { ...prepared.request, body: { pool: next } } };
  };

  return Object.assign(toy, {
    web: () => toy.items.find(({ id }) => id === 'web')!,
    /** A change that does not go through the gateway. */
    changeElsewhere(changes: JsonObject) {
      const web = toy.items.find(({ id }) => id === 'web')!;
      web.document = { ...web.document, ...changes };
    },
    writes: () => toy.calls.filter((call) => /^[A-Z]/.test(call)),
    /** Puts `send` between the gateway and each write; `deliver` lets the write land. */
    intercept(send: (deliver: () => Promise<unknown>) => Promise<unknown>) {
      const original = { ...toy.kind };
      for (const method of ['prepareCreate', 'prepareUpdate', 'prepareDelete', 'prepareAction'] as const) {
        toy.kind[method] = async (...parameters) => {
          const prepared = await original[method](...parameters);
          return { ...prepared, send: () => send(() => prepared.send()) };
        };
      }
      return () => Object.assign(toy.kind, original);
    },
  });
}

/** A gateway in front of `toy`, and the pool's document as an editor has opened it. */
export async function workbench(toy = richToy(), options: TestGatewayOptions = {}) {
  const config = { connections: [{ id: 'toy', provider: 'toy' }], ...options.config };
  const gateway = await gatewayForTest({ providers: [toy.provider], ...options, config });
  const base: JsonObject = (await gateway.request('GET', WEB)).body.document;
  const put = (path: string, changes: object, extras: object, request?: TestRequest) =>
    gateway.request('PUT', path, { ...request, body: { base, draft: { ...base, ...changes }, ...extras } });
  return {
    ...gateway,
    toy,
    base,
    save: (changes: object, extras = {}, request?: TestRequest) => put(WEB, changes, extras, request),
    review: async (changes: object) => (await put(`${WEB}?dryRun=true`, changes, {})).body,
    history: async (path = WEB) => (await gateway.request('GET', `${path}/history`)).body.items,
  };
}
