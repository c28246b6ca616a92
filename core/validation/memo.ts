import type { Json } from '../json.ts';
import { NO_FAULTS, type Fault } from './fault.ts';

export type Check = (value: Json, old: Json | undefined) => readonly Fault[];

interface CachedVerdict {
  old: Json | undefined;
  faults: readonly Fault[];
}

/**
 * Remembers one schema node's verdicts by the identity of the value and of the old value. Scalars cannot be held
 * weakly, so they are kept only from the last pass that reached the node.
 */
export function memoised(check: Check, currentPass: () => number): Check {
  const containers = new WeakMap<object, CachedVerdict>();
  let scalars = new Map<Json, CachedVerdict>();
  let earlierScalars = scalars;
  let pass = currentPass();

  return (value, old) => {
    if (pass !== currentPass()) [pass, earlierScalars, scalars] = [currentPass(), scalars, new Map()];
    const isContainer = typeof value === 'object' && value !== null;
    const known = isContainer ? containers.get(value) : (scalars.get(value) ?? earlierScalars.get(value));
    const entry = known && Object.is(known.old, old) ? known : { old, faults: NO_FAULTS };
    // Cached before it is filled, so that a recursive schema does not loop.
    if (isContainer) containers.set(value, entry);
    else scalars.set(value, entry);
    if (entry !== known) entry.faults = check(value, old);
    return entry.faults;
  };
}
