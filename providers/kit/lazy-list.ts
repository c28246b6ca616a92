import { createHash } from 'node:crypto';
import type { Json } from '#core/json.ts';
import type { LazyList, Stored } from '../provider.ts';

/** `answers` must hold all that `items` goes by, and nothing that differs with each call, such as a request's id. */
export function lazyList(answers: Json, items: () => Stored[]): LazyList {
  return { fingerprint: createHash('sha256').update(JSON.stringify(answers)).digest('base64'), items };
}
