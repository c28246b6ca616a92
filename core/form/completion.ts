import type { Option } from '../schema/annotations.ts';
import { typeOf } from '../schema/resolve.ts';
import { allChildren, childField, type Field } from './field.ts';
import { optionsOf } from './words.ts';
import { writeYaml } from './yaml.ts';

export interface Suggestion {
  label: string;
  text: string;
  detail?: string;
  help?: string;
}

/** Indentation, list dashes, a key if the line has one, and the rest. */
const LINE = /^( *)((?:- +)*)(?:("[^"]*"|'[^']*'|[^\s#].*?):(?: +|$))?(.*)$/;

/**
 * What could follow `before`, the YAML up to the cursor, and how much of its end a suggestion replaces. It goes
 * by indentation, because text that is being typed rarely parses.
 */
export function suggestYaml(root: Field, before: string): { replaces: number; suggestions: Suggestion[] } {
  const lines = before.split('\n');
  const open: { column: number; field: Field; isKey: boolean }[] = [];
  const enter = (column: number, key: string, isKey: boolean): void => {
    open.push({ column, isKey, field: childField(open.at(-1)?.field ?? root, key) });
  };

  let typed = '';
  let afterKey = false;
  for (const [index, line] of lines.entries()) {
    const [, indent = '', dashes = '', key, rest = ''] = LINE.exec(line) ?? [];
    if (index < lines.length - 1 && /^\s*(#|$)/.test(line)) continue;
    // A list's dashes may stand in the same column as its key.
    const stays = ({ column, isKey }: (typeof open)[number]): boolean =>
      column < indent.length || (column === indent.length && isKey && dashes !== '');
    open.splice(open.findLastIndex(stays) + 1);
    for (const dash of dashes.matchAll(/-/g)) enter(indent.length + dash.index, '0', false);
    if (key !== undefined) enter(indent.length + dashes.length, key.replace(/^["']|["']$/g, ''), true);
    [typed, afterKey] = [rest, key !== undefined];
  }

  const field = open.at(-1)?.field ?? root;
  const keys = afterKey ? [] : allChildren(field, undefined).filter(({ schema }) => !schema.writeOnly);
  return {
    replaces: typed.length,
    suggestions: [...keys.map(suggestKey), ...valuesOf(field).map(suggestValue)],
  };
}

function valuesOf({ schema }: Field): Option[] {
  return typeOf(schema) === 'boolean' ? [{ value: true }, { value: false }] : optionsOf(schema);
}

function suggestKey({ key, label, schema }: Field): Suggestion {
  return { label: key, text: `${writeYaml(key).trim()}: `, detail: label, help: schema.description };
}

function suggestValue({ value, label, description }: Option): Suggestion {
  return { label: String(value), text: writeYaml(value).trim(), detail: label, help: description };
}
