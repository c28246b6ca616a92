import type { Json } from '../json.ts';
import type { Schema } from '../schema/types.ts';
import type { Fault } from './fault.ts';
import type { Dialect } from './keywords.ts';

/** What the parts of the compiler share, and how they descend into a subschema. */
export interface Checker extends Dialect {
  root: Schema;
  check(schema: Schema, value: Json, old: Json | undefined): readonly Fault[];
  matches(pattern: string, text: string): boolean | undefined;
}
