import type { Json } from '../json.ts';
import type { Schema } from '../schema/types.ts';

/** The heavy part of validation, CEL and RE2, which the browser loads after the form is usable. */
export interface RuleEngine {
  /** A matcher that takes linear time, or undefined for a pattern that is not RE2. */
  compilePattern(pattern: string): ((text: string) => boolean) | undefined;
  /** Undefined for an expression that does not parse or that calls a function the engine lacks. */
  compileRule(expression: string): Program | undefined;
}

export interface Program {
  usesOldSelf: boolean;
  /** Every property name that it mentions, at any depth. */
  mentions: ReadonlySet<string>;
  /** Those whose value it reads, beyond asking whether they are set. */
  reads: ReadonlySet<string>;
  /** The keys from `self` to each value that its outcome depends on. */
  paths: string[][];
  run(input: RuleInput): Outcome;
}

export interface RuleInput {
  root: Schema;
  schema: Schema;
  self: Json;
  oldSelf: Json | undefined;
  optionalOldSelf: boolean;
}

export type Outcome =
  | { kind: 'value'; value: unknown }
  /** `missing` is the property that it read although it is not set. */
  | { kind: 'error'; missing?: string }
  | { kind: 'unsupported' };
