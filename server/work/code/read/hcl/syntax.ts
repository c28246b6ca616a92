import type { Scalar } from '#core/json.ts';

export type Shape =
  | { kind: 'literal'; value: Scalar }
  | { kind: 'template'; parts: (string | Expression)[] }
  | { kind: 'tuple'; items: Expression[] }
  | { kind: 'object'; pairs: [key: Expression, value: Expression][] }
  | { kind: 'name'; name: string }
  | { kind: 'access'; target: Expression; keys: Expression[] }
  | { kind: 'call'; name: string; operands: Expression[] }
  /** Valid HCL that is never evaluated: operators, conditionals, `for`, splats, template directives. */
  | { kind: 'other' };

/** `source` starts at `offset` in the text. A template's directive has none. */
export type Expression = Shape & { line: number; offset?: number; source: string };

export interface Body {
  attributes: { name: string; value: Expression; line: number; offset: number }[];
  blocks: Block[];
}

export interface Block extends Body {
  type: string;
  labels: string[];
  line: number;
  /** From its type to just after its closing brace. */
  offset: number;
  end: number;
}
