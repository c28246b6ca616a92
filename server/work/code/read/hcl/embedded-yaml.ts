import { mapTree, objectNode, textOf, type Node, type UnknownNode } from '../../tree.ts';
import { parseYaml } from '../yaml.ts';
import { asText, NotKnown } from './values.ts';

/** Stands for an unknown piece while the text is parsed. It is from Unicode's private area. */
const MARK = '\ue000';
const HOLE = /\ue000(\d+)\ue000/;

/**
 * The YAML documents in a Terraform string, which may have unknown pieces: a value that holds one is unknown, and
 * the rest is read. Lines count from the start of the text.
 */
export function documentsIn(text: Node): Node[] {
  if (text.kind !== 'unknown') return parseYaml(asText(text));
  if (text.encodes) return [mapTree(text.encodes, (node) => ({ ...node, line: 1, spelling: undefined }))];
  const { pieces } = text;
  if (!pieces) throw new NotKnown(text.cause);

  function holeIn(written: string | undefined, line: number): UnknownNode | undefined {
    const hole = pieces?.[Number(HOLE.exec(written ?? '')?.[1])];
    return typeof hole === 'object' ? { ...hole, line } : undefined;
  }

  function withHoles(node: Node): Node {
    if (node.kind !== 'object') return holeIn(textOf(node), node.line) ?? node;
    const entries = [...node.entries];
    const gaps = entries.flatMap(([key, { line }]) => holeIn(key, line) ?? []);
    return objectNode(new Map(entries.filter(([key, { line }]) => !holeIn(key, line))), node.line, gaps);
  }

  const marked = pieces.map((piece, index) => (typeof piece === 'string' ? piece : MARK + index + MARK));
  return parseYaml(marked.join('')).map((document) => mapTree(document, withHoles));
}
