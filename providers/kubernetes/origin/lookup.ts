import type { Json } from '#core/json.ts';

/** Reads a GitOps tool's own objects. A type is `group/version/plural`. */
export interface Lookup {
  get(type: string, namespace: string, name: string): Promise<Json | undefined>;
  /** Those of that name, in every namespace. */
  named(type: string, name: string): Promise<Json[]>;
}

/** The trail ends here, for the reason in the message. */
export class Unreadable extends Error {
  override readonly name = 'Unreadable';
}
