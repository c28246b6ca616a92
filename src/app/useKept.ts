import { createContext, use, useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'react-router';
import type { AccessState } from '#src/api/access.ts';

export interface KeptState {
  /** One person's. It is replaced when another signs in. */
  values: AccessState['person']['kept'];
  /** True once the page is being taken down because its access has ended or changed. */
  hasEnded: () => boolean;
}

export const KeptStateContext = createContext<KeptState>({ values: new Map(), hasEnded: () => false });

/**
 * State that outlives a loss of access, in memory only. The same person gets it back on the same page, and the
 * second member says so. With `isUnsaved` it is kept only while that holds, and closing the tab then asks first.
 */
export function useKept<Value>(
  name: string,
  create: () => Value,
  isUnsaved?: (value: Value) => boolean,
): [value: Value, wasKept: boolean] {
  const { values, hasEnded } = use(KeptStateContext);
  const { pathname, search } = useLocation();
  const [{ key, value, wasKept }] = useState(() => {
    const at = `${name} ${pathname}${search}`;
    return {
      key: at,
      wasKept: values.has(at),
      value: values.has(at) ? (values.get(at)?.value as Value) : create(),
    };
  });
  const leave = useEffectEvent(() => {
    const unsaved = isUnsaved?.(value);
    if (hasEnded() && unsaved !== false) values.set(key, { value, unsaved });
  });
  useEffect(() => {
    values.delete(key);
    return () => leave();
  }, [values, key]);
  return [value, wasKept];
}
