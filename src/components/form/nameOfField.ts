import { labelsAlong } from '#core/form/field.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';

/** "Limits › CPU limit". Empty for the whole document. */
export const nameOfField = (schema: Schema, path: Pointer): string => labelsAlong(schema, path).join(' › ');
