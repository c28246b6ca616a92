import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import { jsonText } from '#providers/kit/code/codecs.ts';
import type { Body as Fields, FieldMapping } from '#providers/kit/code/mapping.ts';
import type { Argument } from '../../code/export/arguments.ts';
import { bodyText, keyText, valueText } from '../../code/export/terraform.ts';

export const isBlock = (field: FieldMapping | undefined): field is FieldMapping & { body: Fields } =>
  field?.sort === 'block' || (field?.sort === 'blocks' && !field.asAttribute);

const isJsonText = (field: FieldMapping | undefined): boolean =>
  field?.sort === 'attribute' && field.codec === jsonText;

function argumentsFrom(object: JsonObject, fields: Fields): Argument[] {
  return Object.entries(object).map(([name, value]): Argument => {
    const field = own(fields, name);
    if (isJsonText(field)) return { name, sort: 'value', value: JSON.stringify(value), isJsonText: true };
    if (!isBlock(field)) return { name, sort: 'value', value };
    return {
      name,
      sort: 'blocks',
      shape: 'list',
      blocks: [value]
        .flat()
        .filter(isObject)
        .map((inner) => argumentsFrom(inner, field.body)),
    };
  });
}

export const blockText = (name: string, content: Json, fields: Fields): string =>
  bodyText(`${name} `, argumentsFrom(isObject(content) ? content : {}, fields));

export const attributeText = (value: Json, field?: FieldMapping): string =>
  isJsonText(field) ? `jsonencode(${valueText(value)})` : valueText(value);

/** For a place that shares its line with others. */
export function oneLineText(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(oneLineText).join(', ')}]`;
  if (!isObject(value)) return valueText(value);
  const pairs = Object.entries(value).map(([key, item]) => `${keyText(key)} = ${oneLineText(item)}`);
  return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
}
