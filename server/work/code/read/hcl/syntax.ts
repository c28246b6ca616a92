import type { Scalar } from '#core/json.ts';

export type Shape =
  | { kind: 'literal'; value: Scalar }
  | { kind: 'template'; parts: (string | Expression)[] }
  | { kind: 'tuple'; items: Expression[] }
  | { kind: 'object'; pairs: [key: Expression, value: Expression][] }
  | { kind: 'name'; name: string }
  | { kind: 'access'; target: Expression; keys: Expression[] }
  | { kind: 'call'; name: string; operands: Expression[] }
  /** An argument followed by `...`. */
  | { kind: 'spread'; operand: Expression }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; condition: Expression; ifTrue: Expression; ifFalse: Expression }
  /** `target[*]…`, where `each` starts from the name `SPLAT_ITEM`. */
  | { kind: 'splat'; target: Expression; each: Expression }
  /** With a `key` it gives an object, and otherwise a tuple. */
  | ({ kind: 'for'; key?: Expression; value: Expression; condition?: Expression; groups: boolean } & Loop)
  /** A template's `%{ for }`. */
  | ({ kind: 'repeat'; text: Expression } & Loop);

export interface Loop {
  keyName: string | undefined;
  valueName: string;
  collection: Expression;
}

/** No file can write this name. */
export const SPLAT_ITEM = '*';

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
