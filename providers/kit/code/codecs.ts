import { isObject, type Json, type Scalar } from '#core/json.ts';

/**
 * A value that is spelt differently in code. Undefined means unset. A value that a codec does not know passes
 * through, for validation to judge.
 */
export interface Codec {
  toCode(wire: Json): Json | undefined;
  fromCode(code: Json): Json | undefined;
}

/** Words in code for values on the wire. `unset` lists the spellings, on either side, that mean no choice. */
export function words(wireByWord: Record<string, Scalar>, unset: Scalar[] = []): Codec {
  const pairs = Object.entries(wireByWord);
  const fold = (value: Json): string => JSON.stringify(value).replaceAll('"', '').toLowerCase();
  const isUnset = (value: Json): boolean => value === '' || unset.some((word) => fold(word) === fold(value));
  return {
    toCode: (wire) =>
      isUnset(wire) ? undefined : (pairs.find(([, value]) => fold(value) === fold(wire))?.[0] ?? wire),
    fromCode: (code) =>
      isUnset(code) ? undefined : (pairs.find(([word]) => fold(word) === fold(code))?.[1] ?? code),
  };
}

/** Terraform's way to leave a string out. */
export const blankIsUnset: Codec = words({});

/** An object on the wire, JSON text in code. Terraform writes it with `jsonencode`. */
export const jsonText: Codec = {
  toCode: (wire) => (isObject(wire) ? JSON.stringify(wire) : undefined),
  fromCode(code) {
    if (code === '') return undefined;
    try {
      return typeof code === 'string' ? (JSON.parse(code) as Json) : code;
    } catch {
      return code;
    }
  },
};

/** A number or boolean on the wire, a string in code. */
export const quoted: Codec = {
  toCode: (wire) => (typeof wire === 'object' ? undefined : String(wire)),
  fromCode: (code) => {
    if (typeof code !== 'string' || !/^(?:-?\d+|true|false)$/.test(code))
      return code === '' ? undefined : code;
    return code === 'true' || (code !== 'false' && Number(code));
  },
};

/** A list of pairs on the wire, a map in code. */
export function pairsAsMap(keyName: string, valueName: string): Codec {
  const entryOf = (pair: Json): [string, Json][] =>
    isObject(pair) && typeof pair[keyName] === 'string' ? [[pair[keyName], pair[valueName] ?? '']] : [];
  return {
    toCode: (wire) => (Array.isArray(wire) ? Object.fromEntries(wire.flatMap(entryOf)) : undefined),
    fromCode: (code) =>
      isObject(code)
        ? Object.entries(code).map(([key, value]) => ({ [keyName]: key, [valueName]: value }))
        : code,
  };
}
