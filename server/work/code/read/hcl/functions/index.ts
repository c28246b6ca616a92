import { COLLECTION_FUNCTIONS } from './collections.ts';
import { ENCODING_FUNCTIONS } from './encodings.ts';
import type { Functions } from './kit.ts';
import { SCALAR_FUNCTIONS } from './scalars.ts';

/** Terraform's functions that depend on their arguments alone. `conformance/code/expressions.test.ts` holds each to OpenTofu. */
export const FUNCTIONS: Functions = { ...COLLECTION_FUNCTIONS, ...SCALAR_FUNCTIONS, ...ENCODING_FUNCTIONS };

/** These take no longer for a large collection. */
export const LOOK_UPS = ['lookup', 'element', 'length'];
