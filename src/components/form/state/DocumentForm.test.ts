import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { documents, kitchenSink, values } from '#core/form/testing/documents.ts';
import { equal } from '#core/json.ts';
import { childPointer, getAt, isWithin } from '#core/pointer.ts';
import { DocumentForm } from './DocumentForm.ts';
import { fieldName, pointerOf } from './formControl.ts';

const open = (base, schema = kitchenSink) => new DocumentForm({ schema, base, secrets: {} });

const pointersIn = (value, pointer = '') =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, item]) => [
        childPointer(pointer, key),
        ...pointersIn(item, childPointer(pointer, key)),
      ])
    : [];

async function submitted(form) {
  const outcome = { draft: undefined, refused: false };
  await form.submit(
    (draft) => (outcome.draft = draft),
    () => (outcome.refused = true),
  );
  return outcome;
}

describe('properties', () => {
  // With no edit the draft is the base itself, so the other ways make the form rebuild it.
  test.each([
    ['left alone', () => {}],
    [
      'given each of its values again',
      (form, copy) => {
        for (const path of pointersIn(copy)) form.edit([{ path, value: getAt(copy, path) }]);
      },
    ],
    [
      'emptied and given a copy of itself',
      (form, copy) => {
        form.replace({});
        form.replace(copy);
      },
    ],
    [
      'emptied and undone',
      (form) => {
        form.replace({});
        form.undo();
      },
    ],
  ])('any document is submitted unchanged after it is %s', async (_, handle) => {
    await fc.assert(
      fc.asyncProperty(documents, async (base) => {
        const text = JSON.stringify(base);
        const form = open(base);
        handle(form, JSON.parse(text));
        const { draft } = await submitted(form);
        expect([JSON.stringify(draft), JSON.stringify(base)]).toEqual([text, text]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  test('one edit changes one path', () => {
    const absent = ['/name', '/limits/cpu', '/labels/8080', '/labels/__proto__', '/tree/child/label'];
    fc.assert(
      fc.property(documents, fc.nat(), values, (base, pick, value) => {
        const free = absent.filter((path) => getAt(base, `/${path.split('/')[1]}`) === undefined);
        const paths = [...pointersIn(base), ...free];
        const path = paths[pick % paths.length];
        const form = open(base);
        form.edit([{ path, value }]);

        const { draft } = form.state;
        expect(equal(getAt(draft, path), value)).toBe(true);
        const elsewhere = [...pointersIn(base), ...pointersIn(draft)].filter(
          (other) => !isWithin(other, path) && !isWithin(path, other),
        );
        for (const other of elsewhere) expect(getAt(draft, other)).toBe(getAt(base, other));
      }),
      { seed: 3, numRuns: 400 },
    );
  });

  test('every pointer has a field name of letters and digits, and comes back from it', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (pointer) => {
        expect(fieldName(pointer)).toMatch(/^f[a-zA-Z0-9]*$/);
        expect(pointerOf(fieldName(pointer))).toBe(pointer);
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe('issues', () => {
  test('a fault in an untouched value warns, and the same fault typed anew blocks', async () => {
    const form = open({ profile: 'turbo', limits: { cpu: -1 } });
    form.edit([{ path: '/name', value: 'a' }]);
    expect(form.state.issues.map(({ severity }) => severity)).toEqual(['warning', 'warning']);
    expect((await submitted(form)).draft).toEqual({ profile: 'turbo', limits: { cpu: -1 }, name: 'a' });

    form.edit([{ path: '/limits/cpu', value: -2 }]);
    expect((await submitted(form)).refused).toBe(true);
  });

  test('a required field that nobody has come to is an error only from the first review on', async () => {
    const form = open({});
    form.edit([{ path: '/endpoint', value: {} }]);
    expect(form.state.issues).toEqual([]);
    await submitted(form);
    expect(form.state.issues).toMatchObject([{ path: '/endpoint/host', severity: 'error' }]);
  });

  test('the errors that refused a submit follow the edits from then on', async () => {
    const form = open({});
    form.edit([{ path: '/endpoint', value: {} }]);
    expect(form.state.errors).toEqual([]);
    const onInvalid = vi.fn();
    await form.submit(expect.unreachable, onInvalid);
    expect(onInvalid).toHaveBeenCalledExactlyOnceWith(form.state.issues);

    form.edit([{ path: '/limits/cpu', value: -1 }]);
    form.edit([{ path: '/endpoint/host', value: 'example.com' }]);
    await expect.poll(() => form.state.errors).toMatchObject([{ path: '/limits/cpu' }]);
  });

  test('an edit made while the rules load withdraws the submit', async () => {
    const form = open({}, { ...kitchenSink, 'x-kubernetes-validations': [{ rule: 'true' }] });
    const outcome = submitted(form);
    form.edit([{ path: '/name', value: 'a' }]);
    expect(await outcome).toEqual({ draft: undefined, refused: false });
  });

  test('a review waits for the cross-field rules', async () => {
    const rule = { rule: 'self.limits.cpu < 10', message: 'Too many.' };
    const form = open({ limits: { cpu: 1 } }, { ...kitchenSink, 'x-kubernetes-validations': [rule] });
    form.edit([{ path: '/limits/cpu', value: 11 }]);
    expect((await submitted(form)).refused).toBe(true);
    expect(form.state.issues).toMatchObject([{ message: 'Too many.' }]);
  });

  test('a provider’s refusal stays until that value changes, and does not block another try', async () => {
    const form = open({ name: 'a' });
    form.remark('gateway', [{ path: '/name', message: 'Taken.', severity: 'error' }]);
    form.edit([{ path: '/paused', value: true }]);
    expect(form.state.issues).toHaveLength(1);
    expect((await submitted(form)).refused).toBe(false);
    form.edit([{ path: '/name', value: 'b' }]);
    expect(form.state.issues).toEqual([]);
  });
});

test('a field is dirty while it differs from the base, whatever its key', () => {
  const form = open({ name: 'a', labels: { 'a.b[0]': 'c' } });
  const paths = ['/name', '/labels/a.b[0]', '/labels/__proto__'];
  form.edit(paths.map((path) => ({ path, value: 'new' })));
  expect(form.state.dirty.toSorted()).toEqual(paths.toSorted());
  form.edit([{ path: '/name', value: 'a' }]);
  expect(form.state.dirty.toSorted()).toEqual(paths.slice(1).toSorted());
  form.rebase({ ...form.state, base: form.state.draft });
  expect(form.state.dirty).toEqual([]);
  form.edit([{ path: '/name', value: 'new' }]);
  expect(form.state.dirty).toEqual(['/name']);
});

test('typing in one field undoes as one step, across fields and back again', () => {
  const form = open({ name: 'a' });
  for (const value of ['ab', 'abc']) form.edit([{ path: '/name', value }], '/name');
  form.edit([{ path: '/paused', value: false }]);

  form.undo();
  expect(form.state.draft).toEqual({ name: 'abc' });
  form.undo();
  expect(form.state.draft).toEqual({ name: 'a' });
  form.redo();
  form.redo();
  expect(form.state.draft).toEqual({ name: 'abc', paused: false });
});

test('a keystroke is published once, and leaves every other value as it was', () => {
  const form = open({ labels: { a: 'b' } });
  form.edit([{ path: '/zones', value: ['1'] }]);
  const before = form.state.draft;
  const listener = vi.fn();
  form.subscribe(listener);

  form.edit([{ path: '/name', value: 'x' }], '/name');
  expect(listener).toHaveBeenCalledTimes(1);
  expect(form.state.draft.labels).toBe(before.labels);
  expect(form.state.draft.zones).toBe(before.zones);
});
