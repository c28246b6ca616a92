import { childField, type Field } from '#core/form/field.ts';
import { isGroup, isMap } from '#core/form/shape.ts';
import { fitsType } from '#core/form/variants.ts';
import { optionsOf } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import type { WidgetName } from '#core/schema/annotations.ts';
import { typeOf } from '#core/schema/resolve.ts';
import { BooleanField } from './BooleanField.tsx';
import { CodeField, YamlField } from './CodeField.tsx';
import { CronField } from './CronField.tsx';
import { GroupField, SingleField } from './GroupField.tsx';
import { ListField } from './ListField.tsx';
import { MapField } from './MapField.tsx';
import { NumberField } from './NumberField.tsx';
import { isPair, PairField } from './PairField.tsx';
import { RequirementsField } from './RequirementsField.tsx';
import { SecretField } from './SecretField.tsx';
import { MultiSelectField, SelectField } from './SelectField.tsx';
import { SwitchedField } from './SwitchedField.tsx';
import { TextField } from './TextField.tsx';
import { isTimeWindow, TimeWindowField } from './TimeWindowField.tsx';
import { TradeoffField } from './TradeoffField.tsx';
import { VariantField } from './VariantField.tsx';
import type { Widget } from './widget.tsx';

const LAST_RESORT = 1;
const BY_VALUE = 2;
const BY_TYPE = 3;
const BY_SHAPE = 4;
const BY_NAME = 5;
const SECRET = 6;

type Test = (field: Field, value: Json | undefined, hidden?: boolean) => boolean;

function widget(Component: Widget['Component'], rank: number, ...tests: Test[]): Widget {
  return {
    Component,
    rank: (field, value, hidden) => (tests.every((test) => test(field, value, hidden)) ? rank : 0),
  };
}

const named =
  (name: WidgetName): Test =>
  ({ ui }) =>
    ui.widget === name;
const typed =
  (...types: string[]): Test =>
  ({ schema }) =>
    types.includes(typeOf(schema) ?? '');
const holds =
  (type: string): Test =>
  (_, value) =>
    value === undefined || typeof value === type;
const fits: Test = ({ schema }, value) => fitsType(schema, value);
const unknown: Test = ({ known }) => !known;
const scalar: Test = (_, value) => typeof value !== 'object';
// An <input> would silently drop the line breaks.
const oneLine: Test = (_, value) => typeof value !== 'string' || !/[\r\n]/.test(value);
const scalars: Test = (_, value) => !Array.isArray(value) || value.every((item) => typeof item !== 'object');
const hasItems: Test = ({ schema }) => schema.items !== undefined;

/** Among equal ranks the earlier one wins. */
export const widgets: Widget[] = [
  widget(SecretField, SECRET, ({ schema }) => schema.writeOnly === true, typed('string')),
  // To a proposer, a stored script would otherwise look unset.
  widget(SecretField, SECRET, (_, __, hidden) => hidden === true, typed('string')),

  widget(TradeoffField, BY_NAME, named('tradeoff'), scalar),
  widget(SwitchedField, BY_NAME, named('switched'), fits),
  widget(
    SingleField,
    BY_NAME,
    named('single'),
    fits,
    (_, value) => !Array.isArray(value) || value.length < 2,
  ),
  widget(PairField, BY_NAME, named('pair'), (field, value) => isPair(field, value ?? {})),
  widget(RequirementsField, BY_NAME, named('requirements'), fits),
  widget(CronField, BY_NAME, named('cron'), fits),
  widget(TimeWindowField, BY_NAME, named('time-window'), (_, value) => isTimeWindow(value)),
  widget(CodeField, BY_NAME, named('code'), typed('string'), fits),
  widget(YamlField, BY_NAME, (field, value) => named('yaml')(field, value) || named('code')(field, value)),

  widget(VariantField, BY_SHAPE, ({ schema }) => schema.oneOf !== undefined),
  widget(
    SelectField,
    BY_SHAPE,
    ({ schema }) => optionsOf(schema).length > 0 && typeOf(schema) !== 'boolean',
    scalar,
  ),
  widget(
    MultiSelectField,
    BY_SHAPE,
    hasItems,
    fits,
    scalars,
    (field) => optionsOf(childField(field, '0').schema).length > 0,
  ),
  widget(GroupField, BY_SHAPE, ({ schema }) => isGroup(schema), fits),
  widget(MapField, BY_SHAPE, ({ schema }) => isMap(schema), fits),

  widget(ListField, BY_TYPE, hasItems, fits),
  widget(BooleanField, BY_TYPE, typed('boolean'), fits),
  // Text that is not yet a number stays in the draft as text, where validation names it.
  widget(
    NumberField,
    BY_TYPE,
    typed('integer', 'number'),
    (_, value) => scalar(_, value) && typeof value !== 'boolean',
  ),
  widget(NumberField, BY_TYPE, ({ schema }) => schema['x-kubernetes-int-or-string'] === true, scalar),
  widget(TextField, BY_TYPE, typed('string'), fits, oneLine),
  widget(CodeField, BY_VALUE, typed('string'), fits),

  widget(TextField, BY_VALUE, unknown, holds('string'), oneLine),
  widget(BooleanField, BY_VALUE, unknown, holds('boolean')),

  widget(YamlField, LAST_RESORT),
];
