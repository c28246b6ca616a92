import { z } from 'zod';
import { isObject, type JsonObject } from '#core/json.ts';
import { ProviderError } from './errors.ts';
import type { Reply } from './http.ts';

/** Any JSON object, kept as it came: zod's own objects reorder keys and drop `__proto__`. */
export const jsonObject = z.custom<JsonObject>(isObject, 'expected an object');

/** JSON that lacks what the adapter relies on. */
export class MisshapenReply extends ProviderError {
  readonly what: string;
  readonly shape: z.ZodType;
  readonly faults: z.core.$ZodIssue[];

  constructor(what: string, shape: z.ZodType, faults: z.core.$ZodIssue[]) {
    const [first] = faults.map(({ path, message }) =>
      path.length > 0 ? `${message} at ${path.join('.')}` : message,
    );
    super('bad-reply', `${what} is not in the expected form (${first}).`);
    this.what = what;
    this.shape = shape;
    this.faults = faults;
  }
}

/** A reply's body in the shape that the adapter relies on. `what` is "Cloudfleet's list of fleets". */
export function bodyOf<Body>(reply: Reply, shape: z.ZodType<Body>, what: string): Body {
  if (reply.json === undefined) throw new ProviderError('bad-reply', `${what} did not come as JSON.`);
  const parsed = shape.safeParse(reply.json);
  if (parsed.success) return parsed.data;
  throw new MisshapenReply(what, shape, parsed.error.issues);
}

/** Likewise, for an object that must have its identity as a string. */
export function objectWith<Key extends string>(key: Key): z.ZodType<JsonObject & Record<Key, string>> {
  return z.custom<JsonObject & Record<Key, string>>(
    (value) => isObject(value) && typeof value[key] === 'string',
    `expected an object with "${key}"`,
  );
}
