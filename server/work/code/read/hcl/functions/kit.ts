import { scalarNode, type Node } from '../../../tree.ts';
import { asText } from '../values.ts';

/** Throws a `Fault` where Terraform would fail, and `NotKnown` where it needs a value that is unknown. */
export type HclFunction = (values: Node[], line: number) => Node;

export type Functions = Record<string, HclFunction>;

export const onTexts =
  (work: (text: string, other: string) => string | boolean, count: 1 | 2 = 1): HclFunction =>
  ([text, other], line) =>
    scalarNode(work(asText(text), count === 2 ? asText(other) : ''), line);

const segmenter = new Intl.Segmenter();

/** Terraform counts characters as they are seen. */
export const charactersOf = (text: string): string[] =>
  /^[\n\t -~]*$/.test(text) ? text.split('') : Array.from(segmenter.segment(text), ({ segment }) => segment);
