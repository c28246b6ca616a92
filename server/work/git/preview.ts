import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';
import { snakeCase } from 'change-case';
import type { Json, JsonObject } from '#core/json.ts';
import { keysOf } from '#core/pointer.ts';
import { hiddenPlaces, textsIn, visibleDocument } from '#core/redaction/documents.ts';
import { rootNode, type Secrecy } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';

const CONTEXT = 3;
const SYNTAX = 'true false null add replace remove patch delete n t';

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** A script may be base64 on the wire, and plain text in the code. */
const withDecoded = (text: string): string[] => {
  const bytes = Buffer.from(text, 'base64');
  return bytes.toString('base64') === text && isUtf8(bytes) ? [text, bytes.toString()] : [text];
};

export type MayShow = (line: string, path: string) => boolean;

/**
 * A file holds more than the resource: other resources, variables, perhaps their secrets. So a line is shown only
 * when each value on it is one that the reader sees in the resource anyway. `spelt` is how code spells those.
 */
export function lineJudge(
  schema: Schema,
  level: Secrecy,
  documents: JsonObject[],
  spelt: (visible: JsonObject) => Json,
): MayShow {
  const visible = documents.map((document) => visibleDocument(schema, document, level));
  const values = visible.flatMap((document) => [document, spelt(document)]);
  const known = new Set(
    [SYNTAX, JSON.stringify(values), ...textsIn(values).flatMap(withDecoded)].flatMap(wordsIn),
  );
  const hidden = documents
    .flatMap((document) => hiddenPlaces(rootNode(schema), document, level))
    .filter(({ value }) => value !== undefined);
  const names = hidden
    .flatMap(({ path }) => keysOf(path).slice(-1))
    .flatMap((name) => [name, snakeCase(name)]);
  const hiddenLines = new Set(
    hidden
      .flatMap(({ value }) => textsIn(value).flatMap(withDecoded))
      .flatMap((text) => text.split('\n').map((line) => line.trim())),
  );

  return (whole, path) => {
    const line = whole.trim();
    if (line === '') return true;
    if (line === '---' || hiddenLines.has(line) || line.split(/\W+/).some((word) => names.includes(word)))
      return false;
    // What looks like a setting may be a secret that was commented out.
    if (/^(?:#|\/\/)/.test(line)) return !/[=:]/.test(line);
    let rest = line
      .replace(/\s(?:#|\/\/)[^=:]*$/, '')
      .replaceAll(/(?:^|[{,-]\s*)"?[\w./-]+"?\s*(?::(?!\S)|(?<="):|(?<=\s)=)/g, ' ');
    if (/\.tf(?:vars)?$/.test(path))
      rest = rest
        .replace(/^\w+(?: +"[\w-]+")* *\{/, '')
        .replaceAll(/(?:^|(?<=[\s[(]))[a-z]\w*(?:(?:\.[\w-]+)+|\()/g, ' ');
    return wordsIn(rest).every((word) => known.has(word));
  };
}

interface Row {
  sign: ' ' | '-' | '+';
  text: string;
  /** How many lines come before it in the old text, and in the new. */
  at: [number, number];
}

function rowsOf(before: string, after: string): Row[] {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  let [old, now] = [0, 0];
  return diffArrays(linesOf(before), linesOf(after)).flatMap(({ value, added, removed }) =>
    value.map((text): Row => ({
      sign: added ? '+' : removed ? '-' : ' ',
      text,
      at: [added ? old : old++, removed ? now : now++],
    })),
  );
}

function hunkOf(rows: Row[]): string {
  const [old, now] = (['+', '-'] as const).map((otherSide, side) => {
    const count = rows.filter(({ sign }) => sign !== otherSide).length;
    return `${(rows[0]?.at[side] ?? 0) + Math.min(count, 1)},${count}`;
  });
  const lines = rows.map(
    ({ sign, text }) => sign + (text.endsWith('\n') ? text : `${text}\n\\ No newline at end of file\n`),
  );
  return `@@ -${old} +${now} @@\n${lines.join('')}`;
}

/** Unified hunks, with as much context as may be shown. Undefined when a changed line may not be. */
export function hunksOf(path: string, before: string, after: string, mayShow: MayShow): string | undefined {
  const rows = rowsOf(before, after);
  const shown = new Set<number>();
  for (const [index, { sign, text }] of rows.entries()) {
    if (sign === ' ') continue;
    if (!mayShow(text, path)) return undefined;
    shown.add(index);
    for (const direction of [-1, 1]) {
      for (let distance = 1; distance <= CONTEXT; distance++) {
        const row = rows[index + direction * distance];
        if (row?.sign !== ' ' || !mayShow(row.text, path)) break;
        shown.add(index + direction * distance);
      }
    }
  }
  const hunks: Row[][] = [];
  for (const [index, row] of rows.entries()) {
    if (!shown.has(index)) continue;
    if (!shown.has(index - 1)) hunks.push([]);
    hunks.at(-1)?.push(row);
  }
  return hunks.map(hunkOf).join('');
}
