import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import type { Caller } from '#server/base/access/caller.ts';
import { loadConfig } from '#server/base/config/load.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import { folderForTest, gatewayForTest, TEST_SECRET } from '#server/testing/gateway.ts';
import { pool, toyProvider } from '#server/testing/toy-provider.ts';
import { PLACE, richToy, WEB, workbench } from '../writes/testing/workbench.ts';

const policy = (rule: string, otherwise = 'deny', more = {}) => ({
  name: otherwise,
  rule,
  otherwise,
  message: 'Not so.',
  ...more,
});
const under = (policies: object[], toy = richToy()) => workbench(toy, { config: { policies } });

const target = { connection: 'toy', kind: 'pool', parent: 'east', id: 'web' };
const editor: Caller = { subject: 'second', via: 'token', grants: [{ role: 'editor', scope: [null] }] };

describe.each([
  ['deny', 'policy-denied'],
  ['approval', 'approval-required'],
])('a broken rule that says %s', (outcome, code) => {
  test.each([
    ['create', 'POST', PLACE, { draft: { name: 'new' } }],
    ['create', 'POST', PLACE, { draft: { name: 'old' }, restores: 'old' }],
    ['update', 'PUT', WEB, { base: { name: 'web', size: 5 }, draft: { name: 'web', size: 6 } }],
    ['delete', 'DELETE', WEB, {}],
    ['roll', 'POST', `${WEB}/actions/roll`, {}],
  ])('stops a %s', async (action, method, path, body) => {
    const { request, toy } = await under([policy(`action != '${action}'`, outcome)]);
    const policies = [{ name: outcome, outcome, message: 'Not so.' }];
    const plan = (await request(method, `${path}?dryRun=true`, { body })).body;
    expect(plan.policies).toEqual(policies);
    const answer = await request(method, path, { body: { ...body, digest: plan.digest } });
    expect(answer.body).toMatchObject({
      status: 403,
      code,
      policies,
      detail: expect.stringContaining('Not so.'),
    });
    expect(toy.writes()).toEqual([]);
  });
});

test('a warning stops nothing, and broken rules come gravest first', async () => {
  const { review, save, toy, history } = await under([
    policy('draft.size < 6', 'warn'),
    policy('draft.size < 7', 'approval'),
    policy('draft.size < 8'),
  ]);
  expect((await review({ size: 9 })).policies.map(({ name }) => name)).toEqual(['deny', 'approval', 'warn']);
  expect((await save({ size: 9 })).body.code).toBe('policy-denied');
  expect((await history())[0]).toMatchObject({
    outcome: 'refused',
    detail: expect.stringContaining('Not so.'),
  });
  expect((await save({ size: 6 })).status).toBe(200);
  expect(toy.web().document.size).toBe(6);
});

describe('an approval', () => {
  const change = { approved: true, author: { subject: 'first', role: 'editor' } } as const;
  const resize = (base, size: number) =>
    ({ type: 'update', target, base, draft: { ...base, size } }) as const;

  test('lifts the need for one, and never a denial', async () => {
    const { services, base, toy } = await under([policy('false', 'approval'), policy('draft.size < 8')]);
    const apply = (size: number, approved: boolean) =>
      services.writer.apply(editor, resize(base, size), undefined, { ...change, approved });
    await expect(apply(7, false)).rejects.toMatchObject({ code: 'approval-required' });
    await expect(apply(9, true)).rejects.toMatchObject({ code: 'policy-denied' });
    expect(toy.writes()).toEqual([]);
    await apply(7, true);
    expect(toy.web().document.size).toBe(7);
  });

  test('cannot be claimed in a body', async () => {
    const { save, toy } = await under([policy('false', 'approval')]);
    for (const claim of [{ approved: true }, { change }])
      expect((await save({ size: 6 }, claim)).status).toBe(400);
    expect(toy.writes()).toEqual([]);
  });

  test("does not lend the author the applier's rights", async () => {
    const { services, base } = await under([policy("actor.subject != 'first'")]);
    expect((await services.writer.plan(editor, resize(base, 6))).policies).toEqual([]);
    await expect(services.writer.apply(editor, resize(base, 6), undefined, change)).rejects.toMatchObject({
      code: 'policy-denied',
    });
  });
});

describe('a rule sees', () => {
  test('the merged document, not the draft that was sent', async () => {
    const { review, save, toy } = await under([policy('draft.size + draft.?floor.orValue(0) < 10')]);
    const { digest, policies } = await review({ size: 7 });
    expect(policies).toEqual([]);
    toy.changeElsewhere({ floor: 4 });
    expect((await save({ size: 7 }, { digest })).body.code).toBe('policy-denied');
  });

  test.each([
    "action == 'update' && old.size == 5 && draft.size == 6",
    "[resource.connection, resource.kind, resource.parent, resource.id] == ['toy', 'pool', 'east', 'web']",
    "resource.cluster == 'east cluster' && resource.labels == {}",
    "plan.impact == 'new-nodes' && !plan.disruptive && plan.options == {}",
    "plan.changes == [{'path': '/size', 'before': 5, 'after': 6, 'impact': 'new-nodes'}]",
    "actor == {'subject': 'tester@example.com', 'role': 'editor'}",
  ])('%s', async (rule) => {
    const { save, token } = await under([policy(rule), policy(`!(${rule})`, 'approval')]);
    const { body } = await save({ size: 6 }, {}, { token: await token() });
    expect(body.policies).toEqual([{ name: 'approval', outcome: 'approval', message: 'Not so.' }]);
  });

  test("null where there is no document, and an action's parameters", async () => {
    const { request } = await under([
      policy("(draft == null) == (action != 'create') && (old == null) == (action == 'create')"),
      policy("action != 'roll' || plan.options.gently", 'approval'),
    ]);
    const roll = (gently: boolean) =>
      request('POST', `${WEB}/actions/roll`, { body: { parameters: { gently } } });
    expect((await roll(false)).body.code).toBe('approval-required');
    expect((await roll(true)).status).toBe(200);
    expect((await request('POST', PLACE, { body: { draft: { name: 'new' } } })).status).toBe(201);
    expect((await request('DELETE', WEB)).status).toBe(204);
  });

  test('no hidden value, stored or typed', async () => {
    const document = { name: 'web', apiKey: 'stored-key', userData: 'stored-script' };
    const toy = toyProvider([pool('east', 'web', { document })]);
    const blind = [
      "draft == {'name': 'web'} && old == draft",
      "plan.changes.size() == 2 && plan.changes.all(c, c.hidden == 'replaced' && !has(c.before) && !has(c.after))",
    ].join(' && ');
    const { review } = await under([policy(blind), policy('false', 'warn')], toy);
    expect((await review({ apiKey: 'typed-key', userData: 'typed-script' })).policies).toMatchObject([
      { name: 'warn' },
    ]);
  });
});

test.each([
  ['draft.floor > 1', 'field not found: floor'],
  ['draft.size', 'not true or false'],
  ["draft.size > 'one'", 'no matching overload'],
  [`${'[0,1,2,3,4,5,6,7,8,9].all(n, '.repeat(7)}true${')'.repeat(7)} || true`, 'too many steps'],
])('a rule that cannot decide is broken, and says why: %s', async (rule, why) => {
  const { save } = await under([policy(rule)]);
  expect((await save({ size: 6 })).body).toMatchObject({
    code: 'policy-denied',
    policies: [{ reason: expect.stringContaining(why) }],
  });
});

test('an update that changes nothing is not judged', async () => {
  const { review, save } = await under([policy('false')]);
  expect((await review({})).policies).toEqual([]);
  expect((await save({})).status).toBe(200);
});

describe('matching', () => {
  test.each([
    [{}, true],
    [{ kinds: ['fleet', 'pool'] }, true],
    [{ kinds: ['fleet'] }, false],
    [{ scopes: ['other', 'toy/*/east'] }, true],
    [{ scopes: ['toy/pool/east/web'] }, true],
    [{ scopes: ['toy/pool/west'] }, false],
    [{ labels: { env: 'prod', team: 'shop' } }, true],
    [{ labels: { env: 'lab' } }, false],
    [{ labels: { env: 'prod', constructor: 'x' } }, false],
    [{ kinds: ['pool'], labels: { team: 'data' } }, false],
  ])('%j: %s', async (match, applies) => {
    const { review, request } = await workbench(richToy(), {
      config: {
        connections: [{ id: 'toy', provider: 'toy', labels: { env: 'lab', team: 'shop' } }],
        clusters: [{ name: 'shop', labels: { env: 'prod' }, members: ['toy/*/east'] }],
        policies: [policy('false', 'deny', { match })],
      },
    });
    expect((await review({ size: 6 })).policies).toHaveLength(applies ? 1 : 0);
    expect((await request('GET', '/api/v1/kinds/toy/pool?parent=east')).body.hasPolicies).toBe(applies);
  });

  test('fails closed while the labels are not known', async () => {
    const toy = richToy();
    toy.beforeAnswer = (call) => {
      if (call === 'parents') throw new ProviderError('unreachable', 'No answer.');
    };
    const { review } = await workbench(toy, {
      config: {
        clusters: [{ name: 'shop', labels: { env: 'prod' }, members: ['toy/*/west'] }],
        policies: [
          policy('false', 'deny', { match: { labels: { env: 'prod' } } }),
          policy("resource.?labels.env.orValue('') != 'prod'", 'approval'),
          policy('draft.size == 6', 'warn', { match: { labels: { env: 'prod' } } }),
        ],
      },
    });
    const reason = expect.stringContaining('not known');
    expect((await review({ size: 6 })).policies).toMatchObject([
      { name: 'deny', reason },
      { name: 'approval', reason },
    ]);
  });
});

describe('the configuration', () => {
  test('is followed on a reload', async () => {
    const { save, reload, toy } = await under([]);
    const next = (policies: object[]) =>
      parseConfig(
        { connections: [{ id: 'toy', provider: 'toy' }], auth: { secret: TEST_SECRET }, policies },
        { source: 'test', directory: '.', providers: [toy.provider], environment: {} },
      );
    await reload(next([policy('false')]));
    expect((await save({ size: 6 })).body.code).toBe('policy-denied');
    await reload(next([]));
    expect((await save({ size: 6 })).status).toBe(200);
  });

  function load(...lines: string[]) {
    const file = join(folderForTest(), 'fleetform.yaml');
    const head = ['policies:', '  - name: one', '    otherwise: deny', '    message: No.'];
    writeFileSync(file, [...head, ...lines.map((line) => `    ${line}`)].join('\n'));
    return loadConfig(file);
  }

  test.each([
    ['draft.size >', 'does not compile'],
    ['drafts.size > 1', '"drafts" is not a variable'],
    ['true || has(self.size)', '"self" is not a variable'],
    ['plan.changes.all(c, true) && c.path', '"c" is not a variable'],
    ['c.all(c, true)', '"c" is not a variable'],
    ['draft.name.beginsWith("a")', '"beginsWith" is not a function'],
  ])('refuses %s, with its line', (rule, why) => {
    expect(() => load(`rule: '${rule}'`)).toThrow(
      new RegExp(`fleetform.yaml:5: policies\\[0\\].rule: .*${why}`),
    );
  });

  test.each([
    'type(draft.size) == int',
    'optional.of(1).optMap(n, n + 1).hasValue()',
    'resource.labels.all(key, value, key != value)',
    'plan.changes.map(c, c.path).exists_one(p, p.matches("^/spec"))',
    'dyn(1) in [1] ? isQuantity("1") : duration("1h") > duration("1s")',
  ])('accepts %s', (rule) => {
    expect(load(`rule: '${rule}'`).policies).toHaveLength(1);
  });

  test('refuses a list that would match nothing', () => {
    expect(() => load('rule: "true"', 'match: { kinds: [] }')).toThrow(
      /:6: policies\[0\].match.kinds: must not be empty/,
    );
  });
});

describe("the form's question", () => {
  const CHECK = '/api/v1/policies/toy/pool/east';

  test('agrees with the plan, and calls no provider', async () => {
    const rule = "plan.impact != 'new-nodes' || plan.changes.all(c, c.path != '/size' || c.after < 8)";
    const { request, base, review, toy } = await under([policy(rule)]);
    for (const [size, broken] of [
      [7, 0],
      [8, 1],
    ] as const) {
      toy.calls.length = 0;
      const edit = await request('POST', `${CHECK}/web`, { body: { base, draft: { ...base, size } } });
      const create = await request('POST', CHECK, { body: { draft: { name: 'new', size } } });
      expect(toy.calls).toEqual([]);
      expect(edit.body.policies).toHaveLength(broken);
      expect(edit.body.policies).toEqual((await review({ size })).policies);
      expect(create.body).toEqual(edit.body);
    }
  });
});

describe("a proposer's plan", () => {
  test('shows no sensitive text, and confirms no guess at it', async () => {
    const document = { name: 'web', size: 1, userData: 'echo stored-script' };
    const toy = toyProvider([pool('east', 'web', { document })]);
    const plain = { ...toy.kind };
    toy.kind.prepareUpdate = async (current, body, options) => ({
      ...(await plain.prepareUpdate(current, body, options)),
      request: { method: 'PUT', url: 'https://toy.invalid/', body },
    });
    const { request, token } = await gatewayForTest({
      providers: [toy.provider],
      config: { connections: [{ id: 'toy', provider: 'toy' }] },
    });
    const seen = { name: 'web', size: 1 };
    const plan = async (base: object, draft: object) =>
      request('PUT', `${WEB}?dryRun=true`, {
        body: { base, draft },
        token: await token({ role: 'proposer' }),
      });

    const resized = await plan(seen, { ...seen, size: 2 });
    expect(resized.body.changes).toMatchObject([{ path: '/size' }]);
    expect(resized.text).not.toContain('stored-script');
    const wrong = await plan({ ...seen, userData: 'a' }, { ...seen, userData: 'echo other' });
    expect(wrong.body.changes).toEqual([{ path: '/userData', hidden: 'replaced', impact: 'unknown' }]);
    expect((await plan(seen, document)).body).toEqual(wrong.body);
  });
});
