export interface Cached<Value> {
  (key?: string): Promise<Value>;
  clear(): void;
}

/** Shares one answer for each key until it is `lifetimeMs` old. A failure is not kept. */
export function cached<Value>(lifetimeMs: number, load: (key: string) => Promise<Value>): Cached<Value> {
  const entries = new Map<string, { value: Promise<Value>; expiresAt: number }>();
  function get(key = ''): Promise<Value> {
    // Entries are in order of age.
    for (const [oldest, { expiresAt }] of entries) {
      if (expiresAt > performance.now()) break;
      entries.delete(oldest);
    }
    const known = entries.get(key);
    if (known) return known.value;
    const value = load(key);
    entries.set(key, { value, expiresAt: performance.now() + lifetimeMs });
    value.catch(() => entries.get(key)?.value === value && entries.delete(key));
    return value;
  }
  return Object.assign(get, { clear: () => entries.clear() });
}
