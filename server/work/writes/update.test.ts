import { describe, expect, it } from 'vitest';
import { ProviderError } from '#providers/kit/errors.ts';
import { workbench, richToy, WEB } from './testing/workbench.ts';

describe('a dry run', () => {
  it('answers with the plan and leaves no trace', async () => {
    const { review, toy, history } = await workbench();
    expect(await review({ size: 0 })).toEqual({
      target: {
        connection: 'toy',
        parentTitle: 'Cluster',
        parentName: 'east cluster',
        cluster: 'east cluster',
        labels: {},
      },
      notices: [],
      unsettled: [],
      changeDigest: expect.any(String),
      changes: [{ path: '/size', before: 5, after: 0, impact: 'new-nodes' }],
      impact: 'new-nodes',
      consequences: { sentence: 'Applies to new nodes only', disruptive: false, notes: [] },
      issues: [],
      policies: [],
      request: { method: 'PUT', url: 'https://toy.invalid/', body: { pool: { name: 'web', size: 0 } } },
      digest: expect.any(String),
    });
    expect([toy.writes(), await history()]).toEqual([[], []]);
  });

  it.each(['dryRun=1', 'dryRun=false', 'dryRun=', 'dryRun', 'dryrun=true', 'dryRun=true&force=true'])(
    'is refused as ?%s, and never becomes a write',
    async (query) => {
      const { request, base, toy } = await workbench();
      const reply = await request('PUT', `${WEB}?${query}`, { body: { base, draft: { ...base, size: 6 } } });
      expect([reply.status, toy.writes()]).toEqual([400, []]);
    },
  );

  it('is refused in the body', async () => {
    const { save, toy } = await workbench();
    expect([(await save({ size: 6 }, { dryRun: true })).status, toy.writes()]).toEqual([400, []]);
  });

  it('counts the nodes, and is still made when they cannot be read', async () => {
    const { review, toy } = await workbench();
    toy.kind.pace = async () => 'one at a time';
    expect((await review({ labels: { a: 'b' } })).consequences.sentence).toBe(
      'Replaces 1 of 1 node, one at a time',
    );

    toy.kind.nodes = toy.kind.pace = () =>
      Promise.reject(new ProviderError('forbidden', 'No access to nodes.'));
    expect((await review({ labels: { a: 'b' } })).consequences).toEqual({
      sentence: 'Replaces an unknown number of nodes',
      disruptive: true,
      notes: ['The nodes cannot be read. No access to nodes.'],
    });
  });
});

describe('validation', () => {
  it.each([
    [{ size: 101 }, '/size'],
    [{ name: 'other' }, '/name'],
  ])('refuses %j at its field', async (changes, path) => {
    const { save, review, toy } = await workbench();
    const issues = [{ path, severity: 'error' }];
    expect(await review(changes)).toMatchObject({ issues, request: null });
    expect((await save(changes)).body).toMatchObject({ status: 422, code: 'invalid', issues });
    expect(toy.writes()).toEqual([]);
  });

  it('only warns of a fault that was there already', async () => {
    const { save, review } = await workbench(richToy({ size: 500 }));
    expect((await review({ floor: 1 })).issues).toMatchObject([{ path: '/size', severity: 'warning' }]);
    expect((await save({ floor: 1 })).status).toBe(200);
  });

  it('checks the merged document, where two sound changes break a rule together', async () => {
    const { save, toy } = await workbench();
    toy.changeElsewhere({ floor: 4 });
    expect((await save({ size: 3 })).body).toMatchObject({
      status: 422,
      issues: [{ message: 'floor is above size' }],
    });
  });

  it("stops at the provider's own dry run", async () => {
    const { save, review, toy } = await workbench();
    const issues = [{ path: '/size', message: 'Over quota.', severity: 'error' as const }];
    const plain = { ...toy.kind };
    toy.kind.prepareUpdate = async (...given) => ({
      ...(await plain.prepareUpdate(...given)),
      rehearse: async () => issues,
    });
    expect((await review({ size: 6 })).issues).toEqual(issues);
    expect([(await save({ size: 6 })).status, toy.writes()]).toEqual([422, []]);
  });
});

describe('a save', () => {
  it('sends nothing for an untouched draft, even when the resource has moved', async () => {
    const { save, toy } = await workbench();
    toy.changeElsewhere({ size: 9 });
    expect((await save({})).body).toMatchObject({ document: { size: 9 }, write: { notApplied: [] } });
    expect(toy.writes()).toEqual([]);
  });

  it("keeps a colleague's change and unknown fields, reads null as unset, and offers a roll", async () => {
    const { save, toy, request } = await workbench(richToy({ novel: { kept: null }, floor: 1 }));
    toy.changeElsewhere({ labels: { team: 'a' } });
    expect((await save({ size: 6, floor: null })).body.write).toEqual({
      notApplied: [],
      suggestedActions: ['roll'],
      awaitingRoll: ['/size'],
    });
    const document = { name: 'web', size: 6, novel: { kept: null }, labels: { team: 'a' } };
    expect(toy.web().document).toEqual(document);
    expect((await request('GET', '/api/v1/resources')).body.items[0].document).toEqual(document);
  });

  it('names the fields of a clash', async () => {
    const { save, toy } = await workbench();
    toy.changeElsewhere({ size: 7 });
    const conflicts = [{ path: '/size', base: 5, theirs: 7, mine: 6 }];
    expect((await save({ size: 6 })).body).toMatchObject({ status: 409, code: 'conflict', conflicts });
  });

  it('loses none of many saves at once', async () => {
    const { save, toy } = await workbench();
    const keys = Array.from({ length: 12 }, (_, index) => `key-${index}`);
    await Promise.all(keys.map((key) => save({ labels: { [key]: 'x' } })));
    expect(Object.keys(toy.web().document.labels!).toSorted()).toEqual(keys.toSorted());
  });

  it('merges again when the provider finds it stale, and records one write', async () => {
    const { save, toy, history } = await workbench();
    const restore = toy.intercept(async () => {
      restore();
      toy.changeElsewhere({ floor: 2 });
      throw new ProviderError('stale', 'Modified.');
    });
    expect((await save({ size: 6 })).body.document).toEqual({ name: 'web', size: 6, floor: 2 });
    expect((await history()).filter(({ actor }) => actor !== null)).toMatchObject([{ outcome: 'succeeded' }]);
  });

  it('gives up on a write that is stale every time', async () => {
    const { save, toy } = await workbench();
    toy.intercept(() => Promise.reject(new ProviderError('stale', 'Modified.')));
    expect((await save({ size: 6 })).status).toBe(409);
  });

  it('honours what the provider denies', async () => {
    const { save, toy } = await workbench();
    toy.web().denied = { update: 'It is being deleted.' };
    expect((await save({ size: 6 })).body).toMatchObject({ status: 403, detail: 'It is being deleted.' });
  });
});

describe('the digest', () => {
  it('holds across replicas, a change of status and changes to other fields', async () => {
    const [one, toy] = [await workbench(), richToy()];
    const other = await workbench(toy);
    const { digest } = await one.review({ size: 6 });
    Object.assign(toy.web(), { status: { state: 'pending', label: 'Scaling' }, version: '2' });
    toy.changeElsewhere({ floor: 1 });
    expect((await other.save({ size: 6 }, { digest })).status).toBe(200);
  });

  it('stops a write whose changes are no longer those reviewed', async () => {
    const { review, save, toy } = await workbench();
    const { digest } = await review({ size: 6, floor: 1 });
    toy.changeElsewhere({ floor: 1 });
    const { body } = await save({ size: 6, floor: 1 }, { digest });
    expect(body).toMatchObject({ status: 409, code: 'plan-changed', plan: { changes: [{ path: '/size' }] } });
    expect(toy.writes()).toEqual([]);
    expect((await save({ size: 6, floor: 1 }, { digest: body.plan.digest })).status).toBe(200);
  });
});

describe('reading back', () => {
  it('reports what did not stick, but not what the provider filled in', async () => {
    const { save, toy, history } = await workbench(richToy({ profile: 'eager', floor: 0 }));
    toy.intercept(async () => {
      toy.web().document = { name: 'web', floor: 0, profile: 'calm', users: [{ login: 'a', shell: 'sh' }] };
    });
    const { body } = await save({
      size: 0,
      floor: undefined,
      profile: undefined,
      args: [],
      script: 'x',
      users: [{ login: 'a' }],
    });
    expect(body.write.notApplied).toEqual([
      { path: '/size', expected: 0 },
      { path: '/script' },
      { path: '/floor', actual: 0 },
    ]);
    expect((await history())[0].detail).toBe('Not applied: /size, /script and /floor.');
  });

  it('does not turn a save that landed into a failure', async () => {
    const { save, toy } = await workbench();
    toy.beforeAnswer = (call) => {
      if (call === 'read web' && toy.writes().length > 0) throw new ProviderError('timeout', 'Too slow.');
    };
    expect(await save({ size: 6 })).toMatchObject({
      status: 200,
      body: { document: { size: 6 }, notices: [{ title: 'Saved, but not read back' }] },
    });
  });
});
