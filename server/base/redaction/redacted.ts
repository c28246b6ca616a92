declare const REDACTED: unique symbol;

/** A value that holds no secret. Replies, problem documents and history take nothing else. */
export type Redacted<Value> = Value & { readonly [REDACTED]: true };

/** What may leave the gateway: redacted values, numbers and flags, and plain lists and objects of those. */
export type Releasable =
  | Redacted<unknown>
  | number
  | boolean
  | null
  | undefined
  | readonly Releasable[]
  | { [key: string]: Releasable };

/**
 * Vouches for a value that cannot hold a secret: the gateway's own words, or what was made of redacted values alone.
 * Never use it on what a provider said of a resource.
 */
export const holdsNoSecret = <Value>(value: Value): Redacted<Value> => value as Redacted<Value>;
