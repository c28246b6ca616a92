import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type Document,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { MISPLACED_SPACE } from '#core/decode.ts';
import {
  addEntry,
  InputError,
  listNode,
  MAX_DEPTH,
  numberNode,
  objectNode,
  scalarNode,
  tooDeep,
  type Node,
} from '../tree.ts';
import { nonBreakingSpace } from './causes.ts';

/** Booleans in YAML 1.1, which kubectl reads, and text in YAML 1.2. */
const OLD_BOOLEAN = /^(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF)$/;

/** Gives up as soon as the nesting is too deep, before anything recurses into it. */
function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(lines.lineStarts.length);
  }
  yield* parser.end();
}

function toTree(document: Document.Parsed, lineAt: (offset: number) => number): Node {
  const anchors = new Map<string, Node>();

  function convert(node: unknown, line: number): Node {
    if (!isAlias(node) && !isScalar(node) && !isSeq(node) && !isMap(node)) return scalarNode(null, line);
    const here = node.range ? lineAt(node.range[0]) : line;
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new InputError('This alias names no anchor that ends before it.', here);
      return { ...target, line: here };
    }
    let converted: Node;
    if (isSeq(node))
      converted = listNode(
        node.items.map((item) => convert(item, here)),
        here,
      );
    else converted = isMap(node) ? convertMap(node, here) : convertScalar(node, here);
    if (node.anchor) anchors.set(node.anchor, converted);
    return converted;
  }

  function convertMap(map: YAMLMap, line: number): Node {
    const entries = new Map<string, Node>();
    const merged: Node[] = [];
    for (const pair of map.items) {
      const key = convert(pair.key, line);
      const value = convert(pair.value, key.line);
      if (key.kind !== 'scalar')
        throw new InputError('A key must be text. If this is a template, render it first.', key.line);
      const isMerge = key.value === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN';
      if (isMerge) merged.push(...(value.kind === 'list' ? value.items : [value]));
      else addEntry(entries, key.spelling ?? String(key.value), value, key.line);
    }
    for (const source of merged) {
      if (source.kind !== 'object')
        throw new InputError('Only a mapping can be merged with <<.', source.line);
      for (const [key, value] of source.entries) if (!entries.has(key)) entries.set(key, value);
    }
    return objectNode(entries, line);
  }

  return convert(document.contents, 1);
}

function convertScalar({ value, source = '', type, tag }: Scalar, line: number): Node {
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw new InputError('A number must be finite.', line);
    return numberNode(value, source, line);
  }
  if (typeof value === 'boolean' || value === null) return scalarNode(value, line);
  // YAML takes it for a letter, so a file that is indented with it would quietly lose its structure.
  if (type === 'PLAIN' && MISPLACED_SPACE.test(source)) throw nonBreakingSpace(line);
  return scalarNode(source, line, type === 'PLAIN' && !tag && OLD_BOOLEAN.test(source) ? source : undefined);
}

function parseStrictly(text: string): Node[] {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  // Repeated keys are found by `addEntry`; the library's own check takes quadratic time.
  const composer = new Composer({ uniqueKeys: false, schema: 'core', merge: false });
  return Array.from(composer.compose(tokensOf(text, lines)), (document) => {
    const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    // What follows a colon in the library's messages is a piece of the file.
    if (fault) throw new InputError(`Not valid YAML: ${fault.message.split(': ')[0]}.`, lineAt(fault.pos[0]));
    return toTree(document, lineAt);
  });
}

/** Every document in a YAML stream. YAML forbids tabs as indentation, but a file that uses nothing else is clear. */
export function parseYaml(text: string): Node[] {
  const indentsWithTabs = /^\t+\S/m.test(text) && !/^ +\S/m.test(text);
  const spaced = indentsWithTabs ? text.replaceAll(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)) : text;
  return parseStrictly(spaced).filter((node) => node.kind !== 'scalar' || node.value !== null);
}
