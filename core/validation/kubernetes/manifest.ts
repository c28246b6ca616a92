import { isError } from '../../issue.ts';
import { equal, type JsonObject } from '../../json.ts';
import { getAt, setAt } from '../../pointer.ts';
import type { Schema } from '../../schema/types.ts';
import { immutableFaults } from '../changes.ts';
import { asWarning, breaksShape, fault, isFromRule, type Fault } from '../fault.ts';
import type { Check } from '../memo.ts';
import { admit } from './admit.ts';
import { embeddedFaults, metadataFaults } from './metadata.ts';

const isRepeat = ({ keyword }: Fault): boolean => keyword === 'uniqueItems';

/** The server names an object before it checks it: five characters after at most 58 of the prefix. */
function withGeneratedName(document: JsonObject): JsonObject {
  const prefix = getAt(document, '/metadata/generateName');
  if (typeof prefix !== 'string' || prefix === '' || getAt(document, '/metadata/name')) return document;
  return setAt(document, '/metadata/name', `${prefix.slice(0, 58)}xxxxx`);
}

/** The steps by which an API server reaches its verdict on a custom resource. */
export function manifestFaults(
  root: Schema,
  check: Check,
  draft: JsonObject,
  base: JsonObject | undefined,
): readonly Fault[] {
  const { document, unknown, embedded } = admit(root, draft);
  const old = base && admit(root, base).document;

  const unknownFaults = unknown.map((path) => {
    const found = fault('unknown', 'Unknown field.', path);
    // The server has stored it, so it is our copy of the schema that is behind.
    return base && equal(getAt(draft, path), getAt(base, path)) ? asWarning(found) : found;
  });
  const checked = check(withGeneratedName(document), old);
  // An API server checks no list for repeats while the stored object has any.
  const hadRepeats = old && checked.some(isRepeat) && check(old, old).some(isRepeat);
  const schemaFaults = hadRepeats
    ? checked.map((found) => (isRepeat(found) ? asWarning(found) : found))
    : checked;
  const inner = embedded.flatMap((at) =>
    embeddedFaults(getAt(document, at) as JsonObject).map((found) => ({ ...found, path: at + found.path })),
  );
  const metadata = [...metadataFaults(document), ...inner].filter(
    ({ path }) => !schemaFaults.some((found) => isError(found) && found.path === path),
  );
  const faults = [
    ...unknownFaults,
    ...metadata,
    ...schemaFaults,
    ...(old ? immutableFaults(root, document, old) : []),
  ];
  return faults.some(breaksShape) ? faults.filter((found) => !(isFromRule(found) && isError(found))) : faults;
}
