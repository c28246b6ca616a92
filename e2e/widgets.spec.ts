import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import type { Json } from '#core/json.ts';
import type { Schema } from '#core/schema/types.ts';
import { typeInto } from './support/controls.ts';
import { button, field, save } from './support/editor.ts';
import { expect } from './support/fixtures.ts';
import { object, test, text } from './support/schema-form.ts';

interface Use {
  schema: Schema;
  stored?: Json;
  /** What a person aims at, inside the field. */
  control: (within: Locator) => Locator;
  /** Typed once it has been reached. `{Tab}` is a key. */
  keys: string;
  saved: Json;
}

const input = (within: Locator) => within.locator('input').first();
const role = (kind, name?: string) => (within: Locator) => within.getByRole(kind, { name }).first();
const drawnAs = (widget, schema: Schema, ui = {}): Schema => ({ ...schema, 'x-ui': { widget, ...ui } });
const list = (items: Schema): Schema => ({ type: 'array', items });
const cities: Schema = { type: 'string', enum: ['ash', 'fsn1', 'hel1', 'nbg1'] };
const whole: Schema = { type: 'integer' };

/** One use of each widget, by the name of its component. */
const USES: Record<string, Use> = {
  TextField: { schema: text, control: input, keys: 'two words', saved: 'two words' },
  NumberField: { schema: { type: 'number' }, control: input, keys: '10.05', saved: 10.05 },
  SecretField: { schema: { ...text, writeOnly: true }, control: input, keys: 'k3y/+=', saved: 'k3y/+=' },
  SelectField: { schema: cities, control: input, keys: 'nb{Enter}', saved: 'nbg1' },
  MultiSelectField: {
    schema: list(cities),
    control: input,
    keys: 'hel{Enter}fs{Enter}{Escape}',
    saved: ['hel1', 'fsn1'],
  },
  BooleanField: { schema: { type: 'boolean' }, control: role('radio'), keys: '{ArrowRight}', saved: true },
  TradeoffField: {
    schema: drawnAs('tradeoff', { type: 'string', enum: ['cheap', 'calm'] }),
    control: role('radio'),
    keys: '{ArrowRight}',
    saved: 'calm',
  },
  SwitchedField: {
    schema: drawnAs('switched', object({ enabled: { type: 'boolean' }, project: text })),
    control: role('switch'),
    keys: '{Tab}shop',
    saved: { enabled: true, project: 'shop' },
  },
  GroupField: {
    schema: object({ host: text, port: whole }),
    control: input,
    keys: 'db{Tab}{Tab}{Tab}5432',
    saved: { host: 'db', port: 5432 },
  },
  SingleField: {
    schema: drawnAs('single', list(object({ size: whole }))),
    stored: [{ size: 1 }],
    control: input,
    keys: '{End}6',
    saved: [{ size: 16 }],
  },
  ListField: { schema: list(text), control: role('button', 'Add'), keys: 'first', saved: ['first'] },
  MapField: {
    schema: { type: 'object', additionalProperties: text },
    control: role('button', 'Add'),
    keys: 'example.com/team{Tab}web',
    saved: { 'example.com/team': 'web' },
  },
  PairField: {
    schema: list(drawnAs('pair', object({ key: text, value: text }))),
    control: role('button', 'Add'),
    keys: 'team{Tab}web',
    saved: [{ key: 'team', value: 'web' }],
  },
  RequirementsField: {
    schema: drawnAs('requirements', list(object({ key: text, operator: text, values: list(text) })), {
      requirements: [
        { key: 'arch', title: 'Architecture', options: [{ value: 'amd64' }, { value: 'arm64' }] },
      ],
    }),
    control: input,
    keys: 'arm{Enter}riscv{Enter}{Escape}',
    saved: [{ key: 'arch', operator: 'In', values: ['arm64', 'riscv'] }],
  },
  CronField: { schema: drawnAs('cron', text), control: input, keys: '30 3 * * 1', saved: '30 3 * * 1' },
  TimeWindowField: {
    schema: drawnAs('time-window', text),
    stored: 'Sat:08:00-Sun:08:00',
    control: (within) => within.getByLabel('From time'),
    // A time has three parts and a button for its list.
    keys: '0930PM{Tab}{Tab}Mon',
    saved: 'Sat:21:30-Mon:08:00',
  },
  VariantField: {
    schema: { oneOf: [whole, text] },
    control: role('radio'),
    keys: '{ArrowRight}{Tab}{ControlOrMeta+A}12',
    saved: 12,
  },
  CodeField: {
    schema: drawnAs('code', text),
    control: role('textbox'),
    keys: 'set -e{Enter}echo ready',
    saved: 'set -e\necho ready',
  },
  YamlField: {
    schema: { 'x-kubernetes-preserve-unknown-fields': true },
    control: role('textbox'),
    keys: 'a: [1, b]',
    saved: { a: [1, 'b'] },
  },
  // The two below are not in the registry: a form draws the first for a pair of fields, a number the second.
  ChoiceField: {
    schema: object(
      { id: text, alias: text },
      { 'x-ui': { choices: [{ title: 'Image', among: ['id', 'alias'] }] } },
    ),
    control: role('radio'),
    keys: '{ArrowRight}{ArrowRight}{Tab}latest',
    saved: { alias: 'latest' },
  },
  Slider: {
    schema: drawnAs('percent', whole),
    control: role('slider'),
    keys: '{End}{ArrowLeft}',
    saved: 99,
  },
};

async function send(page: Page, keys: string) {
  for (const [, key, letters] of keys.matchAll(/\{(.+?)\}|([^{]+)/g))
    await (key ? page.keyboard.press(key) : page.keyboard.type(letters!));
}

/** The start of a control: the first part of a time, and never a button at its end. */
const position = { x: 18, y: 10 };

async function tabTo(control: Locator) {
  const page = control.page();
  const isFocused = () => control.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 12 && !(await isFocused()); presses += 1) await page.keyboard.press('Tab');
  await expect(control).toBeFocused();
  if (await control.evaluate((element) => element.matches('button, [type=radio], [type=checkbox]')))
    await page.keyboard.press('Space');
}

const WAYS = {
  'a click': (control: Locator) => control.click({ position }),
  'a tap': (control: Locator) => control.tap({ position }),
  'Tab alone': tabTo,
};

const each = <Value>(pick: (use: Use) => Value) =>
  Object.fromEntries(Object.entries(USES).map(([name, use]) => [name, pick(use)]));

test('every widget in the registry has a use here', () => {
  const registry = readFileSync(
    new URL('../src/components/form/widgets/registry.ts', import.meta.url),
    'utf8',
  );
  const registered = [...registry.matchAll(/(?<!function )\bwidget\(\s*(\w+)/g)].map(([, name]) => name);
  expect(new Set(Object.keys(USES))).toEqual(new Set([...registered, 'ChoiceField', 'Slider']));
});

for (const [way, reach] of Object.entries(WAYS)) {
  test.describe(() => {
    test.use({ hasTouch: way === 'a tap' });

    test(`every widget takes the keys that follow ${way}, and no other field does`, async ({
      page,
      open,
    }) => {
      test.slow();
      // Each widget has a plain field before it, which holds the focus until the widget is reached.
      const { spec } = await open(
        object(each(({ schema }) => object({ before: text, widget: schema }))),
        each(({ stored }) => (stored === undefined ? { before: '' } : { before: '', widget: stored })),
      );
      await input(field(page, '/spec/TextField/before')).focus();

      for (const [name, { control, keys }] of Object.entries(USES)) {
        await test.step(name, async () => {
          const before = input(field(page, `/spec/${name}/before`));
          if (way !== 'Tab alone') await field(page, `/spec/${name}`).scrollIntoViewIfNeeded();
          await reach(before);
          await page.keyboard.type('web');
          await reach(control(field(page, `/spec/${name}/widget`)));
          await send(page, keys);
          await expect(before).toHaveValue('web');
          await expect(page.getByRole('listbox')).toBeHidden();
        });
      }
      await save(page);
      expect(spec()).toEqual(each(({ saved }) => ({ before: 'web', widget: saved })));
    });
  });
}

for (const way of ['click', 'tap'] as const) {
  test.describe(() => {
    test.use({ hasTouch: way === 'tap' });

    test(`a ${way} on any part of a field gives that field the keys`, async ({ page, open }) => {
      const { spec } = await open(
        object({
          name: text,
          disk: { ...whole, 'x-ui': { unit: 'GiB' } },
          city: cities,
          regions: list(cities),
          script: drawnAs('code', text),
        }),
        { name: 'web', regions: ['ash', 'nbg1'] },
      );
      const [name, disk, city, regions, script] = ['name', 'disk', 'city', 'regions', 'script'].map((key) =>
        field(page, `/spec/${key}`),
      ) as [Locator, Locator, Locator, Locator, Locator];

      /** By place and not by element, since a unit or a chevron lets the press through to what lies beneath. */
      async function pressThenType(part: Locator, keys: string, fromLeft?: number) {
        await input(name)[way]();
        await part.scrollIntoViewIfNeeded();
        const { x, y, width, height } = (await part.boundingBox())!;
        const at = [x + (fromLeft ?? width / 2), y + height / 2] as const;
        await (way === 'tap' ? page.touchscreen.tap(...at) : page.mouse.click(...at));
        await send(page, keys);
      }
      async function expectSearch(part: Locator, fromLeft?: number) {
        await pressThenType(part, 'hel', fromLeft);
        await expect(page.getByRole('option')).toHaveText([/hel1/i]);
        await page.keyboard.press('Escape');
        await expect(page.getByRole('listbox')).toBeHidden();
        await expect(input(regions)).toBeFocused();
      }

      await pressThenType(disk.getByText('Disk', { exact: true }), '6');
      await pressThenType(disk.getByText('GiB'), '4');
      await pressThenType(city.locator('svg').first(), 'fsn1{Tab}');

      await expectSearch(regions.getByText('Regions', { exact: true }));
      await expectSearch(regions.getByText(/^ash/i));
      await expectSearch(regions.locator('[data-no-overflow]'), 4);
      await expectSearch(regions.locator('[data-with-remove] button').first());
      await expectSearch(button(regions, 'Clear'));
      await pressThenType(regions.locator('svg').first(), 'fs{Enter}{Escape}');

      await pressThenType(script.getByText('Script', { exact: true }), 'ready');
      await pressThenType(script.locator('.cm-lineNumbers').getByText('1', { exact: true }), 'echo ');
      await expect(name.getByRole('button', { name: 'Unset' }).locator('..')).toHaveCSS(
        'opacity',
        way === 'tap' ? '1' : '0',
      );

      await save(page);
      expect(spec()).toEqual({
        name: 'web',
        disk: 64,
        city: 'fsn1',
        regions: ['fsn1'],
        script: 'echo ready',
      });
    });
  });
}

test('leaving a long multi-select moves nothing from under the next click', async ({ page, open }) => {
  const zones = Array.from({ length: 60 }, (_, index) => `zone-number-${index}`);
  const { spec } = await open(object({ zones: list({ type: 'string', enum: zones }), hosts: list(text) }), {
    zones,
  });
  await typeInto(input(field(page, '/spec/zones')), 'no such zone');
  await button(page, 'Add host').click({ delay: 200 });
  await page.keyboard.type('db');
  await save(page);
  expect(spec()).toEqual({ zones, hosts: ['db'] });
});

test('the keyboard keeps its place while rows are added, moved and removed', async ({ page, open }) => {
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] } as const;
  const { spec } = await open(
    object({
      rules: { ...list(object({ name: text }, { required: ['name'] })), ...keyed },
      labels: { type: 'object', additionalProperties: text },
    }),
    { rules: [{ name: 'a' }, { name: 'b' }, { name: 'c' }], labels: { only: 'one' } },
  );
  await button(page, 'Move rule 1 down').click();
  await expect(button(page, 'Move rule 2 down')).toBeFocused();
  await send(page, '{Enter}{Enter}');
  await expect(button(page, 'Move rule 3 down')).toBeFocused();
  await send(page, '{Shift+Tab}{Enter}');
  await expect(button(page, 'Move rule 2 up')).toBeFocused();

  await button(page, 'Remove rule 3').click();
  await send(page, '{End}2');
  await button(page, 'Remove label 1').click();
  await expect(button(page, 'Add label')).toBeFocused();
  await send(page, '{Enter}team{Tab}web');
  await save(page);
  expect(spec()).toEqual({ rules: [{ name: 'b' }, { name: 'a2' }], labels: { team: 'web' } });
});
