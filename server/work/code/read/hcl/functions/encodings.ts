import { isUtf8 } from 'node:buffer';
import { InputError, listNode, mapTree, scalarNode, unknownNode, type Node } from '../../../tree.ts';
import { parseJson } from '../../json.ts';
import { documentsIn } from '../embedded-yaml.ts';
import { asEntries, asText, Fault, identityOf, isWhollyKnown, known, NotKnown } from '../values.ts';
import { onTexts, type Functions, type HclFunction } from './kit.ts';

const goJson = (node: Node): string =>
  identityOf(node).replaceAll(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Past this column Terraform folds text at a space. */
const YAML_WIDTH = 80;

function yamlLines(node: Node): string[] {
  const isNested = (child: Node): boolean => child.count > 1;
  const indented = (lines: string[], first: string): string[] =>
    lines.map((line, index) => (index === 0 ? first : '  ') + line);
  if (!isNested(node))
    return [
      node.kind === 'scalar' && typeof node.value === 'string'
        ? JSON.stringify(node.value)
        : identityOf(node),
    ];
  if (node.kind === 'list') return node.items.flatMap((item) => indented(yamlLines(item), '- '));
  return asEntries(node).flatMap(([key, child]) => {
    const lines = yamlLines(child);
    if (!isNested(child)) return `${JSON.stringify(key)}: ${lines.join('')}`;
    return [`${JSON.stringify(key)}:`, ...(child.kind === 'list' ? lines : indented(lines, '  '))];
  });
}

/** Undefined where Terraform would fold, escape or use a block: its layout is not imitated that far. */
function goYaml(node: Node): string | undefined {
  const lines = yamlLines(node);
  const isPlain = (line: string): boolean =>
    !/\\[^"\\]|[^ -~]/.test(line) && line.lastIndexOf(' ') < YAML_WIDTH;
  if (node.kind === 'scalar' && typeof node.value !== 'string') return `${lines.join('')}\n...\n`;
  return lines.every(isPlain) ? `${lines.join('\n')}\n` : undefined;
}

/** Text that is not known still remembers its value, so that a manifest can be read from it. */
const encoder =
  (write: (node: Node) => string | undefined): HclFunction =>
  ([value], line) => {
    const given = known(value);
    const isKnown = isWhollyKnown(given);
    const text = isKnown ? write(given) : undefined;
    if (text !== undefined) return scalarNode(text, line);
    const cause = isKnown ? 'the layout that yamlencode gives this text is not imitated' : undefined;
    return { ...unknownNode('', line), cause, encodes: given };
  };

function decoded(line: number, format: string, parse: () => Node[]): Node[] {
  try {
    return parse().map((document) => mapTree(document, (node) => ({ ...node, line })));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Our readers also refuse a few things that Terraform takes, such as a repeated key.
    throw new NotKnown(`its text cannot be read as ${format}`);
  }
}

/** Terraform reads `yes` and `off` as booleans. */
function asTerraformReads(node: Node): Node {
  if (node.kind !== 'scalar' || node.spelling === undefined) return node;
  if (typeof node.value === 'string') return scalarNode(/^(?:y|on)/i.test(node.value), node.line);
  return scalarNode(node.value, node.line);
}

const yamlDocuments = (text: Node | undefined, line: number): Node[] =>
  decoded(line, 'YAML', () => documentsIn(text ?? known(text))).map((document) =>
    mapTree(document, asTerraformReads),
  );

const yamldecode: HclFunction = ([text], line) => {
  const [first = scalarNode(null, line), second] = yamlDocuments(text, line);
  if (second) throw new Fault('yamldecode takes one document');
  return first;
};

export const ENCODING_FUNCTIONS: Functions = {
  jsonencode: encoder(goJson),
  yamlencode: encoder(goYaml),
  yamldecode,
  'provider::kubernetes::manifest_decode': yamldecode,
  'provider::kubernetes::manifest_decode_multi': ([text], line) => listNode(yamlDocuments(text, line), line),
  jsondecode([text], line) {
    if (text?.kind === 'unknown' && text.encodes) return text.encodes;
    try {
      JSON.parse(asText(text));
    } catch (error) {
      throw error instanceof SyntaxError ? new Fault('the text is not JSON') : error;
    }
    return known(decoded(line, 'JSON', () => parseJson(asText(text)))[0]);
  },
  base64encode: onTexts((text) => Buffer.from(text).toString('base64')),
  base64decode: onTexts((text) => {
    const bytes = Buffer.from(text, 'base64');
    if (bytes.toString('base64') !== text.replaceAll('\n', '') || !isUtf8(bytes))
      throw new Fault('this is not text in base64');
    return bytes.toString();
  }),
};
