import type { Address } from '#core/address.ts';

/** Decoded segments of `connection/kind/parent/id`. Null stands for `*`, so `%2A` can name a literal star. */
export type Scope = (string | null)[];

export const EVERYTHING: Scope = [null];
export const SCOPE_FORM = 'connection[/kind[/parent[/id]]], each segment percent-encoded or *';

/** Undefined when the text is not a scope. */
export function parseScope(text: string): Scope | undefined {
  const segments = text.split('/');
  if (segments.length > 4 || segments.includes('')) return undefined;
  try {
    return segments.map((segment) => (segment === '*' ? null : decodeURIComponent(segment)));
  } catch {
    return undefined;
  }
}

export function formatScope(scope: Scope): string {
  const format = (segment: string | null): string =>
    segment === null ? '*' : encodeURIComponent(segment).replaceAll('*', '%2A');
  return scope.map(format).join('/');
}

const LEVELS = ['connection', 'kind', 'parent', 'id'] as const;

function segmentAt(target: Partial<Address>, level: number): string | undefined {
  const name = LEVELS[level];
  return name && target[name];
}

/** Everything at or beneath `target` lies in the scope. */
export function covers(scope: Scope, target: Partial<Address>): boolean {
  return scope.every((segment, level) => segment === null || segment === segmentAt(target, level));
}

/** Something at or beneath `target` lies in the scope. */
export function touches(scope: Scope, target: Partial<Address>): boolean {
  return scope.every(
    (segment, level) => segment === null || segment === (segmentAt(target, level) ?? segment),
  );
}

/** What two scopes have in common, if anything. */
export function intersect(a: Scope, b: Scope): Scope | undefined {
  const [longer, shorter] = a.length >= b.length ? [a, b] : [b, a];
  const common = longer.map((segment, level) => segment ?? shorter[level] ?? null);
  return shorter.every((segment, level) => segment === null || segment === common[level])
    ? common
    : undefined;
}
