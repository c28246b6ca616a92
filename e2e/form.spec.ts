import { setAt } from '#core/pointer.ts';
import { pasteInto, typeInto } from './support/controls.ts';
import { button, field, goToField, review, save } from './support/editor.ts';
import { expect, expectAccessible } from './support/fixtures.ts';
import { largeForm } from './support/large-form.ts';
import { object, test, text } from './support/schema-form.ts';

test('unset, zero, false, empty text and the empty list stay apart, and no default is written', async ({
  page,
  open,
}) => {
  const schema = object({
    replicas: { type: 'integer', default: 3 },
    ratio: { type: 'number' },
    paused: { type: 'boolean', default: true },
    public: { type: 'boolean' },
    owner: text,
    note: text,
    zones: { type: 'array', items: text },
    tier: { type: 'string', enum: ['gold', 'silver'], default: 'silver' },
    port: { 'x-kubernetes-int-or-string': true },
    limits: object({ cpu: { type: 'integer', default: 4 } }),
  });
  const { spec } = await open(schema, { public: true, owner: 'a', note: 'b', zones: ['1'], port: 80 });
  await expect(field(page, '/spec/tier')).toContainText('default: silver');

  await typeInto(page.getByLabel('Replicas'), '0');
  await page.getByLabel('Ratio', { exact: true }).pressSequentially('1.05');
  await field(page, '/spec/paused').getByRole('radio', { name: 'Off' }).check();
  await field(page, '/spec/public').getByRole('radio', { name: 'Not set' }).check();
  await typeInto(page.getByLabel('Owner'), '');
  await typeInto(page.getByLabel('Note'), '');
  await button(field(page, '/spec/note'), 'Set to empty').click();
  await button(page, 'Remove zone 1').click();
  await button(field(page, '/spec/zones'), 'Set to empty').click();
  await typeInto(page.getByLabel('Port'), '10%');
  await expectAccessible(page);
  await save(page);

  expect(spec()).toEqual({ replicas: 0, ratio: 1.05, paused: false, note: '', zones: [], port: '10%' });
});

test('lists are added to, reordered and shortened, and a map takes any key', async ({ page, open }) => {
  const schema = object({
    hosts: { type: 'array', items: text },
    rules: {
      type: 'array',
      items: object({ name: text, weight: { type: 'integer' } }, { required: ['name'] }),
    },
    env: { type: 'object', additionalProperties: text },
  });
  const { spec } = await open(schema, {
    hosts: ['a', 'b'],
    rules: [{ name: 'one' }, { name: 'two' }],
    env: { 'a.b/c': 'x' },
  });

  const hosts = field(page, '/spec/hosts');
  await button(hosts, 'Add host').click();
  await expect(field(page, '/spec/hosts/2').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('c');
  await button(hosts, 'Move host 3 up').click();
  await page.keyboard.press('Enter');

  await typeInto(field(page, '/spec/rules/1/weight').getByRole('textbox'), '5');
  await button(field(page, '/spec/rules'), 'Remove rule 1').click();

  const env = field(page, '/spec/env');
  for (const key of ['__proto__', '8080', 'constructor', 'a[0]']) {
    await button(env, 'Add entry').click();
    await page.keyboard.type(key);
    await page.keyboard.press('Tab');
    await page.keyboard.type('v');
  }
  await typeInto(env.getByLabel('Entry 5 key'), '8080');
  await expect(env).toContainText('The key "8080" is there twice.');
  await typeInto(env.getByLabel('Entry 5 key'), 'a[1]');
  await expectAccessible(page);
  await save(page);

  const { env: saved, ...rest } = spec();
  expect(rest).toEqual({ hosts: ['c', 'a', 'b'], rules: [{ name: 'two', weight: 5 }] });
  expect(Object.keys(saved).toSorted()).toEqual(['8080', '__proto__', 'a.b/c', 'a[1]', 'constructor']);
});

test('blocks, unions and references are drawn, and a shape without a widget is edited as YAML', async ({
  page,
  open,
}) => {
  const freeForm = { 'x-kubernetes-preserve-unknown-fields': true };
  const schema = object({
    endpoint: { type: 'object', ...freeForm },
    source: {
      type: 'object',
      ...freeForm,
      oneOf: [
        object({ type: { const: 'git' }, url: text }, { required: ['type'] }),
        object({ type: { const: 'image' }, tag: text }, { required: ['type'] }),
      ],
    },
    size: {
      ...freeForm,
      anyOf: [
        { type: 'integer', title: 'Fixed' },
        { type: 'array', title: 'Steps', items: { type: 'integer' } },
      ],
    },
    extra: { type: 'object', ...freeForm },
  });
  // A CRD cannot hold a reference, so this one is put into the schema on its way to the page.
  const reference = { $ref: '#/$defs/Endpoint' };
  await page.route('**/api/v1/kinds/**', async (route) => {
    const kind = await (await route.fetch()).json();
    kind.schema.$defs = { Endpoint: object({ host: text, fallback: reference }, { required: ['host'] }) };
    kind.schema.properties.spec.properties.endpoint = reference;
    await route.fulfill({ json: kind });
  });
  const { spec } = await open(schema, { source: { type: 'git', url: 'u' }, size: 1 });

  await button(page, 'Add endpoint').click();
  await typeInto(page.getByLabel('Host'), 'h');
  await button(page, 'Add fallback').click();
  await typeInto(field(page, '/spec/endpoint/fallback').getByLabel('Host'), 'f');

  const source = field(page, '/spec/source');
  await source.getByRole('radio', { name: 'Image' }).check();
  await typeInto(source.getByLabel('Tag'), 't');
  await source.getByRole('radio', { name: 'Git' }).check();
  await expect(source.getByLabel('URL')).toHaveValue('u');
  await source.getByRole('radio', { name: 'Image' }).check();

  await page.getByRole('radio', { name: 'Steps' }).check();
  await button(page, 'Add item').click();
  await typeInto(field(page, '/spec/size/0').getByRole('textbox'), '2');

  const extra = field(page, '/spec/extra');
  await typeInto(extra.getByRole('textbox'), 'a: [1');
  await expect(extra).toContainText('Line 1:');
  await typeInto(extra.getByRole('textbox'), 'a: [1, "no"]');
  await expectAccessible(page);
  await save(page);

  expect(spec()).toEqual({
    endpoint: { host: 'h', fallback: { host: 'f' } },
    source: { type: 'image', tag: 't' },
    size: [2],
    extra: { a: [1, 'no'] },
  });
});

test('a form of 3,000 fields mounts what is in view, and reaches the rest by search, link and error', async ({
  page,
  open,
}) => {
  const { schema, data, first, last } = largeForm(60);
  const { spec } = await open(schema, data);
  const mounted = () => page.locator('[data-field]').count();
  await expect(field(page, `/spec${last}`)).toHaveCount(0);

  await typeInto(page.getByRole('combobox', { name: 'Find a field' }), 's59g4f9');
  await page.keyboard.press('Enter');
  await expect(field(page, `/spec${last}`).getByRole('textbox')).toBeFocused();
  await page.keyboard.type('NO');
  await expect(field(page, `/spec${last}`)).toContainText('Must match');

  await typeInto((await goToField(page, `/spec${first}`)).getByRole('textbox'), 'edited');
  await page.getByRole('navigation', { name: 'Sections' }).getByRole('button', { name: 'S30' }).click();
  await expect(field(page, '/spec/s30/g0/s30g0f0')).toBeInViewport();
  expect(await mounted()).toBeLessThan(150);

  await page.getByRole('button', { name: 'Review changes' }).click();
  await page
    .getByRole('alert')
    .getByRole('button', { name: /S59g4f9/ })
    .click();
  await expect(field(page, `/spec${last}`).getByRole('textbox')).toBeFocused();
  await expect(field(page, `/spec${last}`)).toBeInViewport();
  await button(field(page, `/spec${last}`), 'Revert').click();

  await expect((await review(page)).getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveCount(
    1,
  );
  await page.getByRole('checkbox', { name: /^I understand/ }).check();
  await button(page, 'Apply').click();
  await expect.poll(spec).toEqual(setAt(data, first, 'edited'));
});

test('the index marks the section being edited, and the one at the top once that is out of sight', async ({
  page,
  open,
}) => {
  const fields = (count) =>
    object(Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, text])));
  await open(object({ first: fields(40), second: fields(40) }), { first: {}, second: {} });
  const current = page.getByRole('navigation', { name: 'Sections' }).locator('[aria-current="true"]');
  await (await goToField(page, '/spec/second/f0')).getByRole('textbox').click();
  await expect(field(page, '/spec/first/f39')).toBeInViewport();
  await expect(current).toHaveText('Second');
  await field(page, '/spec/first/f20').hover();
  await page.mouse.wheel(0, -300);
  await expect(current).toHaveText('First');
});

test('an error in a field that was never mounted is in the summary, which leads to it', async ({
  page,
  open,
}) => {
  const { schema, data } = largeForm(6);
  const rule = {
    rule: 'self.s0.g0.s0g0f1 <= self.s5.g4.s5g4f6',
    message: 'Must cover the first.',
    fieldPath: '.s5.g4.s5g4f6',
  };
  await open({ ...schema, 'x-kubernetes-validations': [rule] }, data);

  await typeInto((await goToField(page, '/spec/s0/g0/s0g0f1')).getByRole('textbox'), '65');
  await page.getByRole('button', { name: 'Review changes' }).click();
  await expect(page.getByRole('alert')).toContainText('Must cover the first.');
  await expect(field(page, '/spec/s5/g4/s5g4f6')).toHaveCount(0);
  await page.getByRole('alert').getByRole('button').click();
  await expect(field(page, '/spec/s5/g4/s5g4f6').getByRole('textbox')).toBeFocused();
});

test('Tab and Shift+Tab reach every field of a long form, in order', async ({ page, open }) => {
  const { schema, data, first, last } = largeForm(3);
  await open(schema, data);
  const editUrl = page.url();
  const all = Object.entries(data).flatMap(([section, groups]) =>
    Object.entries(groups).flatMap(([group, fields]) =>
      Object.keys(fields).map((key) => `/spec/${section}/${group}/${key}`),
    ),
  );
  const reached = () =>
    page.evaluate(() => [...window.reached].filter((path) => path.split('/').length === 5));

  for (const [from, to, key, expected] of [
    [first, last, 'Tab', all],
    [last, first, 'Shift+Tab', all.toReversed()],
  ]) {
    await page.goto(editUrl);
    await page.evaluate(() => {
      window.reached = new Set();
      addEventListener('focusin', ({ target }) =>
        window.reached.add(target.closest('[data-field]')?.dataset.field ?? ''),
      );
    });
    await expect((await goToField(page, `/spec${from}`)).getByRole('textbox')).toBeFocused();
    for (let round = 0; round < 20 && !(await reached()).includes(`/spec${to}`); round += 1) {
      for (let press = 0; press < 20; press += 1) await page.keyboard.press(key);
    }
    expect(await reached()).toEqual(expected);
  }
});

test('a map key that waits for another is taken once that is free, and a stored empty key does not block', async ({
  page,
  open,
}) => {
  const { spec } = await open(object({ env: { type: 'object', additionalProperties: text } }), {
    env: { a: '1', b: '2', c: '3', d: '4', '': '5', '~': '6' },
  });
  await typeInto(page.getByLabel('Entry 1 key'), 'b');
  await typeInto(page.getByLabel('Entry 2 key'), 'a');
  await expect(field(page, '/spec/env')).toContainText('is there twice');
  await typeInto(page.getByLabel('Entry 2 key'), 'a/0');
  await typeInto(page.getByLabel('Entry 3 key'), 'd');
  await button(page, 'Remove entry 4').click();
  await save(page);
  expect(spec()).toEqual({ env: { b: '1', 'a/0': '2', d: '3', '': '5', '~': '6' } });
});

test('inputs show what the draft holds after rows move or go, and after an undo', async ({ page, open }) => {
  const items = object({ name: text, weight: { type: 'number' } });
  const { spec } = await open(object({ rules: { type: 'array', items } }), {
    rules: [{ name: 'a', weight: 1 }, { name: 'b' }, { name: 'c', weight: 3 }],
  });
  const inputs = field(page, '/spec/rules').getByRole('textbox');
  const expectShown = (shown: string) =>
    expect.poll(() => inputs.evaluateAll((all) => all.map(({ value }) => value).join())).toBe(shown);

  await typeInto(field(page, '/spec/rules/1/weight').getByRole('textbox'), '2.5');
  await button(page, 'Move rule 2 up').click();
  await expectShown('b,2.5,a,1,c,3');
  await button(page, 'Remove rule 2').click();
  await expectShown('b,2.5,c,3');
  for (const shown of ['b,2.5,a,1,c,3', 'a,1,b,2.5,c,3', 'a,1,b,,c,3']) {
    await button(page, 'Undo').click();
    await expectShown(shown);
  }
  await typeInto(inputs.nth(2), 'x');
  await save(page);
  expect(spec().rules).toEqual([{ name: 'a', weight: 1 }, { name: 'x' }, { name: 'c', weight: 3 }]);
});

const LOGINS = object({
  logins: { type: 'array', items: object({ name: text, token: { type: 'string', writeOnly: true } }) },
});

test('a clash never shows a secret that was typed', async ({ page, open }) => {
  const { changeElsewhere } = await open(LOGINS, { logins: [{ name: 'a' }] });
  await typeInto(field(page, '/spec/logins/0/name').getByRole('textbox'), 'mine');
  await typeInto(field(page, '/spec/logins/0/token').locator('input'), 'typed-token');
  changeElsewhere({ logins: [{ name: 'theirs' }] });

  await button(page, 'Review changes').click();
  await expect(page.getByRole('dialog', { name: /^Someone else/ })).toContainText('A new secret');
  expect(await page.content()).not.toContain('typed-token');
});

test('a secret shows as set on its own item, wherever that has moved', async ({ page, open }) => {
  const { spec } = await open(LOGINS, {
    logins: [{ name: 'a', token: 'stored-token' }, { name: 'b' }],
  });
  await button(page, 'Move login 2 up').click();
  await expect(field(page, '/spec/logins/0/token').locator('input')).toBeEditable();
  await expect(field(page, '/spec/logins/1/token').getByText('Set', { exact: true })).toBeVisible();
  await save(page);
  expect(spec()).toEqual({ logins: [{ name: 'b' }, { name: 'a', token: 'stored-token' }] });
});

test('text keeps the line ends that nobody touched, through an undo too', async ({ page, open }) => {
  const texts = { windows: 'a\r\nb\r\n', mixed: 'a\r\nb\nc\n', lone: 'a\rb\n' };
  const { spec } = await open(object({ windows: text, mixed: text, lone: text }), texts);
  for (const name of Object.keys(texts)) {
    const editor = field(page, `/spec/${name}`).getByRole('textbox');
    await editor.press('ControlOrMeta+a');
    await page.keyboard.type('gone');
    await button(page, 'Undo').click();
    await editor.press('ControlOrMeta+End');
    await page.keyboard.type('z');
  }
  await save(page);
  expect(spec()).toEqual({ windows: `${texts.windows}z`, mixed: `${texts.mixed}z`, lone: `${texts.lone}z` });
});

test('an edit in the YAML leaves stored values of the wrong type alone', async ({ page, open }) => {
  const { spec } = await open(object({ version: text, owner: text }), { version: 5, owner: 'a' });
  await button(page, 'YAML').click();
  const yaml = page.getByRole('textbox', { name: 'YAML' });
  await yaml.getByText('owner: a').click();
  await page.keyboard.press('End');
  await page.keyboard.type('b');
  await save(page);
  expect(spec()).toEqual({ version: 5, owner: 'ab' });
});

test('a fault in a stored value is shown unasked, and does not block', async ({ page, open }) => {
  const schema = object({ replicas: { type: 'integer', maximum: 5 }, owner: text });
  const { spec } = await open(schema, { replicas: 9 });
  await expect(field(page, '/spec/replicas')).toContainText('Must be at most 5');
  await typeInto(page.getByLabel('Owner'), 'a');
  await save(page);
  expect(spec()).toEqual({ replicas: 9, owner: 'a' });
});

test('the review shows the one line that takes the place of several', async ({ page, open }) => {
  await open(object({ note: text }), { note: 'first\nsecond' });
  await typeInto(field(page, '/spec/note').getByRole('textbox'), 'only');
  await expect((await review(page)).getByRole('insertion')).toHaveText('+ only');
});

test('text composed by an input method arrives once, in a field and in a map key', async ({ page, open }) => {
  const schema = object({ owner: text, env: { type: 'object', additionalProperties: text } });
  const { spec } = await open(schema, { owner: 'a', env: { k: 'v' } });
  const devtools = await page.context().newCDPSession(page);
  for (const label of ['Owner', 'Entry 1 key']) {
    await page.getByLabel(label).press('End');
    for (const composing of ['n', 'に', 'にほ'])
      await devtools.send('Input.imeSetComposition', {
        text: composing,
        selectionStart: composing.length,
        selectionEnd: composing.length,
      });
    await page.keyboard.insertText('日本');
  }
  await save(page);
  expect(spec()).toEqual({ owner: 'a日本', env: { k日本: 'v' } });
});

test('a list of 1,000 items and a very long value change only where they are edited', async ({
  page,
  open,
}) => {
  const hosts = Array.from({ length: 1000 }, (_, index) => `h${index}`);
  const note = 'x'.repeat(20_000);
  const { spec } = await open(object({ note: text, hosts: { type: 'array', items: text } }), { note, hosts });
  await (await goToField(page, '/spec/note')).getByRole('textbox').press('End');
  await page.keyboard.type('y');
  await typeInto((await goToField(page, '/spec/hosts/999')).getByRole('textbox'), 'last');
  await button(page, 'Move host 1000 up').click();
  await button(page, 'Remove host 1000').click();
  await save(page);
  expect(spec()).toEqual({ note: `${note}y`, hosts: [...hosts.slice(0, 998), 'last'] });
});

test('a map of 1,000 entries mounts what is in view, and changes only where it is edited', async ({
  page,
  open,
}) => {
  const labels = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`k${index}`, 'v']));
  const { spec } = await open(object({ labels: { type: 'object', additionalProperties: text } }), { labels });
  await typeInto((await goToField(page, '/spec/labels/k500')).getByRole('textbox'), 'middle');
  expect(await page.getByRole('textbox').count()).toBeLessThan(200);

  await field(page, '/spec/labels').getByRole('button', { name: /^Add / }).press('Enter');
  await expect(page.getByRole('textbox', { name: / 1001 key$/ })).toBeFocused();
  await page.keyboard.type('team');
  await typeInto(field(page, '/spec/labels/team').getByRole('textbox'), 'web');
  await save(page);
  expect(spec()).toEqual({ labels: { ...labels, k500: 'middle', team: 'web' } });
});

test('the review of a long text that is replaced shows all of both', async ({ page, open }) => {
  const lines = (word) => Array.from({ length: 600 }, (_, index) => `${word} ${index}`).join('\n');
  await open(object({ script: text }), { script: lines('old') });
  await pasteInto(field(page, '/spec/script').getByRole('textbox'), lines('new'));
  const dialog = await review(page);
  await expect(dialog.getByRole('deletion')).toHaveText(lines('- old'));
  await expect(dialog.getByRole('insertion')).toHaveText(lines('+ new'));
});

test('several clashes in a keyed list are settled one by one, by keyboard', async ({ page, open }) => {
  const items = object({ name: text, weight: { type: 'integer' } }, { required: ['name'] });
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
  const rules = (weights) => ({ rules: Object.entries(weights).map(([name, weight]) => ({ name, weight })) });
  const { spec, changeElsewhere } = await open(
    object({ rules: { type: 'array', items, ...keyed } }),
    rules({ a: 1, b: 2, c: 3 }),
  );
  for (const index of [1, 2])
    await typeInto(field(page, `/spec/rules/${index}/weight`).getByRole('textbox'), '50');
  changeElsewhere(rules({ b: 20, c: 30, d: 40 }));

  await button(page, 'Review changes').press('Enter');
  const clashes = page.getByRole('dialog').getByRole('radiogroup');
  await clashes
    .first()
    .getByRole('radio', { name: /Theirs/ })
    .press('Space');
  for (const key of ['Tab', 'ArrowRight', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(clashes).toHaveCount(0);
  await save(page);
  expect(spec()).toEqual(rules({ b: 20, c: 50, d: 40 }));
});
