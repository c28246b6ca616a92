const CAPACITY = 2000;

/** Compiles each source once. Sources come from users' schemas and values, so the cache starts over when full. */
export function cached<Compiled>(compile: (source: string) => Compiled): (source: string) => Compiled {
  const known = new Map<string, { compiled: Compiled }>();
  return (source) => {
    if (known.size > CAPACITY) known.clear();
    const entry = known.get(source) ?? { compiled: compile(source) };
    known.set(source, entry);
    return entry.compiled;
  };
}
