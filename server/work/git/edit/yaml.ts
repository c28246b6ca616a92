import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseAllDocuments,
  type Node,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { equal, type Json } from '#core/json.ts';
import { keysOf, type Pointer } from '#core/pointer.ts';
import { manifestScalars, Reading } from '../../code/import/reading.ts';
import { fieldName } from '../../code/names.ts';
import { parseYaml } from '../../code/read/yaml.ts';
import { InputError } from '../../code/tree.ts';
import { Obstacle } from '../obstacle.ts';
import { withEntry, withoutEntry, type Bracketed } from './brackets.ts';
import { applyStep, type Step } from './steps.ts';
import {
  columnAt,
  hanging,
  indentAt,
  insert,
  lineAt,
  lineEnd,
  splice,
  startsLine,
  withoutLines,
  type Range,
} from './text.ts';
import {
  blockText,
  inlineText,
  itemText,
  pairText,
  styleOf,
  takesLines,
  valueText,
  type Style,
} from './yaml-text.ts';

type Collection = YAMLMap | YAMLSeq;

/** Each document that holds something, as kubectl reads it. Throws an `InputError`. */
export const readDocuments = (text: string): Json[] =>
  parseYaml(text).map(
    (node) => new Reading({}, manifestScalars, node.line).value(node, undefined, '') ?? null,
  );

/** Numbered as `readDocuments` numbers them. */
const rootsOf = (text: string): Node[] =>
  parseAllDocuments(text, { keepSourceTokens: true, uniqueKeys: false, merge: false }).flatMap(
    ({ contents }) =>
      contents === null || (isScalar(contents) && contents.value === null) ? [] : [contents],
  );

const isBlockScalar = (node: unknown): boolean => isScalar(node) && (node.type?.startsWith('BLOCK') ?? false);
const isInline = (node: unknown): boolean => (isCollection(node) ? node.flow === true : !isBlockScalar(node));
const typeOf = (node: unknown): Scalar.Type | undefined => (isScalar(node) ? node.type : undefined);

function indexIn(parent: Collection, key: string): number {
  if (isSeq(parent)) return Number(key) < parent.items.length ? Number(key) : -1;
  return parent.items.findIndex((pair) => isScalar(pair.key) && (pair.key.source ?? pair.key.value) === key);
}

function childAt(parent: Collection, index: number): unknown {
  const item = parent.items[index];
  return isPair(item) ? item.value : item;
}

/** Where a node's own text lies, without the comments and blank lines after it. */
function rangeOf(text: string, node: unknown): Range {
  if (isPair(node)) {
    const key = rangeOf(text, node.key);
    return { start: key.start, end: isNode(node.value) ? rangeOf(text, node.value).end : key.end };
  }
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  if (isCollection(node) && !node.flow) return { start, end: rangeOf(text, node.items.at(-1)).end };
  return { start, end: isBlockScalar(node) ? start + text.slice(start, end).trimEnd().length : end };
}

/** A pair from its key, an item of a block list from its dash. */
function entriesOf(text: string, parent: Collection): Range[] {
  const token = parent.srcToken;
  const dashes =
    token?.type === 'block-seq'
      ? token.items.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'))
      : [];
  return parent.items.map((item, index) => {
    const { start, end } = rangeOf(text, item);
    return { start: dashes[index]?.offset ?? start, end };
  });
}

const bracketsOf = (text: string, parent: Collection): Bracketed => ({
  ...rangeOf(text, parent),
  entries: entriesOf(text, parent),
});

function add(text: string, parent: Collection, key: string, value: Json, style: Style): string {
  const entries = entriesOf(text, parent);
  const index = isMap(parent) ? entries.length : Number(key);
  const like = isSeq(parent) ? typeOf(parent.items[Math.max(0, index - 1)]) : undefined;
  if (parent.flow) {
    const lead = isMap(parent) ? `${inlineText(key, style)}: ` : '';
    return withEntry(text, bracketsOf(text, parent), index, lead + inlineText(value, style, like));
  }
  const [first = { start: 0, end: 0 }] = entries;
  const indent = ' '.repeat(columnAt(text, first.start));
  const besideFlow = isSeq(parent) && parent.items.every((item) => isCollection(item) && item.flow);
  const item = besideFlow ? `- ${inlineText(value, style)}` : itemText(value, style, like);
  const content = hanging(isMap(parent) ? pairText(key, value, style) : item, indent);
  const previous = entries[index - 1];
  return previous
    ? insert(text, lineEnd(text, previous.end), `\n${indent}${content}`)
    : insert(text, first.start, `${content}\n${indent}`);
}

function remove(text: string, parent: Collection, index: number): string {
  if (parent.flow) return withoutEntry(text, bracketsOf(text, parent), index);
  const entries = entriesOf(text, parent);
  const [entry = { start: 0, end: 0 }, next] = entries.slice(index);
  const line = { start: entry.start, end: lineEnd(text, entry.end) };
  if (entries.length === 1) {
    const empty = isMap(parent) ? '{}' : '[]';
    const lead = text.slice(0, entry.start).trimEnd();
    const isAfterKey = lead.endsWith(':') && !lead.slice(lead.lastIndexOf('\n') + 1).includes('#');
    if (isAfterKey) return splice(text, { ...line, start: lead.length }, ` ${empty}`);
    // A list may stand in its key's own column, where brackets may not.
    return splice(text, line, isSeq(parent) && startsLine(text, entry.start) ? `  ${empty}` : empty);
  }
  if (startsLine(text, entry.start)) return withoutLines(text, entry);
  // It shares its line with a dash, which the next entry takes over unless a comment lies between.
  const isAdjacent = next && text.slice(line.end, next.start).trim() === '';
  return splice(text, isAdjacent ? { ...line, end: next.start } : line, '');
}

function replace(text: string, parent: Collection, index: number, value: Json, style: Style): string {
  const node = childAt(parent, index);
  const entry = entriesOf(text, parent)[index] ?? { start: 0, end: 0 };
  const range = rangeOf(text, node);
  const hasComment = text.slice(range.end, lineEnd(text, range.end)).trim() !== '';
  const staysInline = !takesLines(value) || hasComment || (isCollection(node) && node.items.length > 0);
  if (parent.flow || (isInline(node) && staysInline)) {
    const content = inlineText(value, style, typeOf(node));
    if (range.start < range.end) return splice(text, range, content);
    const [before, after] = [text[range.start - 1] === ' ' ? '' : ' ', text[range.end] === '#' ? ' ' : ''];
    return splice(text, range, before + content + after);
  }
  const indent = ' '.repeat(columnAt(text, entry.start));
  const end = lineEnd(text, entry.end);
  const item = parent.items[index];
  if (!isPair(item))
    return splice(text, { start: entry.start + 2, end }, hanging(blockText(value, style), `${indent}  `));
  const start = text.indexOf(':', rangeOf(text, item.key).end) + 1;
  // A script keeps its indentation, so that only its changed lines differ.
  const inner = isBlockScalar(node) && indentAt(text, lineEnd(text, range.start) + 1).slice(indent.length);
  return splice(
    text,
    { start, end },
    hanging(valueText(value, { ...style, step: inner || style.step }), indent),
  );
}

/** The collection that holds the end of a path, as far as the text has it. */
function descend(root: unknown, path: Pointer): { parent: Collection; keys: string[] } {
  const keys = keysOf(path);
  let parent = root;
  for (;;) {
    if (isAlias(parent))
      throw new Obstacle(
        `${fieldName(path)} comes from the anchor &${parent.source}, which other values share.`,
      );
    if (!isCollection(parent))
      throw new Obstacle(`${fieldName(path)} has no place in the file as it is written.`);
    const index = indexIn(parent, keys[0] ?? '');
    if (keys.length === 1 || index < 0) return { parent, keys };
    parent = childAt(parent, index);
    keys.shift();
  }
}

function edited(text: string, document: number, { path, value, inserts }: Step): string {
  const { parent, keys } = descend(rootsOf(text)[document], path);
  const [key = '', ...missing] = keys;
  const index = indexIn(parent, key);
  if (value === undefined) return index < 0 ? text : remove(text, parent, index);
  if (index >= 0 && !inserts) return replace(text, parent, index, value, styleOf(text));
  const nested = missing.reduceRight<Json>((inner, name) => ({ [name]: inner }), value);
  return add(text, parent, key, nested, styleOf(text));
}

/** Takes one step in one document, and leaves every other byte alone. The result is read back before it is given. */
export function editYaml(text: string, document: number, step: Step): string {
  const expected = readDocuments(text).map((each, index) =>
    index === document ? applyStep(each, step) : each,
  );
  const result = edited(text, document, step);
  try {
    if (equal(readDocuments(result), expected)) return result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const cause = /(?:^|\s)&[\w-]/.test(text) ? ' An anchor may share the value with another field.' : '';
  throw new Obstacle(`An edit of ${fieldName(step.path)} did not read back as that change alone.${cause}`);
}

/** Edits the YAML that a literal block holds, such as a patch inside a kustomization. */
export function editEmbedded(text: string, document: number, holder: Pointer, step: Step): string {
  const { parent, keys } = descend(rootsOf(text)[document], holder);
  const node = childAt(parent, indexIn(parent, keys[0] ?? ''));
  if (typeOf(node) !== 'BLOCK_LITERAL')
    throw new Obstacle(
      'The patch that sets it is written as a string. Only a literal block (|) is edited in place.',
    );
  const { start, end } = rangeOf(text, node);
  const inner = { start: lineEnd(text, start) + 1, end };
  return splice(text, inner, editIndented(text.slice(inner.start, inner.end), 0, step));
}

/** Edits YAML whose lines are all indented, as in a literal block or a heredoc. */
export function editIndented(text: string, document: number, step: Step): string {
  const margin = /^ *(?=\S)/m.exec(text)?.[0] ?? '';
  const lines = text.split('\n');
  const inner = lines.map((line) =>
    line.startsWith(margin) && line !== margin ? line.slice(margin.length) : line,
  );
  // A line of blanks is left as it was, however long.
  const blanks = new Map(inner.flatMap((line, index) => (line.trim() === '' ? [[line, lines[index]]] : [])));
  return editYaml(inner.join('\n'), document, step)
    .split('\n')
    .map((line) => blanks.get(line) ?? (line === '' ? line : margin + line))
    .join('\n');
}

/** The line of a field, or of the nearest thing around it that the text has. */
export function lineOf(text: string, document: number, path: Pointer): number {
  let node: unknown = rootsOf(text)[document];
  let { start } = rangeOf(text, node);
  for (const key of keysOf(path)) {
    if (!isCollection(node) || indexIn(node, key) < 0) break;
    start = entriesOf(text, node)[indexIn(node, key)]?.start ?? start;
    node = childAt(node, indexIn(node, key));
  }
  return lineAt(text, start);
}
