import { sentenceCase } from 'change-case';
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Scalar } from '#core/json.ts';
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

interface Open {
  line: number;
  items: Node[];
  entries: Map<string, Node>;
  key?: { name: string; line: number };
}

/** JSON, with comments and trailing commas allowed. */
export function parseJson(text: string): Node[] {
  const top: Open = { line: 1, items: [], entries: new Map() };
  const stack: Open[] = [];
  const current = (): Open => stack.at(-1) ?? top;

  const add = (node: Node): void => {
    const { key, entries, items } = current();
    if (key) addEntry(entries, key.name, node, key.line);
    else items.push(node);
  };
  const begin = (_offset: number, _length: number, line: number): void => {
    if (stack.push({ line: line + 1, items: [], entries: new Map() }) > MAX_DEPTH) throw tooDeep(line + 1);
  };
  const end = (close: (open: Open) => Node) => (): void => add(close(stack.pop() ?? top));

  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end(({ entries, line }) => objectNode(entries, line)),
      onArrayEnd: end(({ items, line }) => listNode(items, line)),
      onObjectProperty(name, _offset, _length, line) {
        current().key = { name, line: line + 1 };
      },
      onLiteralValue(value: Scalar, offset, length, line) {
        add(
          typeof value === 'number'
            ? numberNode(value, text.slice(offset, offset + length), line + 1)
            : scalarNode(value, line + 1),
        );
      },
      onError(code, _offset, _length, line) {
        throw new InputError(
          `Not valid JSON: ${sentenceCase(printParseErrorCode(code)).toLowerCase()}.`,
          line + 1,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return top.items;
}
