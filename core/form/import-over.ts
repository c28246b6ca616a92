import type { ImportedDefinition } from '../api/code.ts';
import type { Resource } from '../api/resources.ts';
import type { Issue } from '../issue.ts';
import { equal, isObject, own, unionOfKeys, type Json, type JsonObject } from '../json.ts';
import { keepHidden } from '../redaction/keep-hidden.ts';
import { originsOf } from '../lists.ts';
import { getAt, parentPointer, setAt, type Pointer } from '../pointer.ts';
import { isHidden, nodeAt } from '../schema-node.ts';
import type { CopiedKind } from './copies.ts';
import { withLockedKept, type NotedDraft } from './drafts.ts';
import { childField, rootField, variantsOf, type Field } from './field.ts';
import { isMap } from './shape.ts';
import { carryOver, closestBranch, suitsBranch } from './variants.ts';

export type ImportedFile = Pick<ImportedDefinition, 'document' | 'unset' | 'unread'> & { notes: Issue[] };

type Value = Json | undefined;

/** What becomes of the live fields that the file does not mention. */
type Unmentioned = 'kept' | 'removed';

interface ImportedValue {
  value: Value;
  /** Where the live value stands in for one that could not be read. */
  kept: Pointer[];
  cleared: Pointer[];
}

const plain = (value: Value): ImportedValue => ({ value, kept: [], cleared: [] });

const joined = (value: Value, parts: ImportedValue[]): ImportedValue => ({
  value,
  kept: parts.flatMap(({ kept }) => kept),
  cleared: parts.flatMap(({ cleared }) => cleared),
});

const andAncestors = (path: Pointer): Pointer[] =>
  path === '' ? [path] : [path, ...andAncestors(parentPointer(path))];

/** A map, or an object that is written as one piece of JSON. */
const isGivenWhole = ({ schema, ui }: Field): boolean =>
  isMap(schema) || ui.language === 'json' || schema['x-kubernetes-map-type'] === 'atomic';

/** The live object without what belongs to a union's branch that the file has left. */
function inBranchOf(field: Field, live: JsonObject, given: JsonObject): Value {
  const branches = variantsOf(field).map(({ schema }) => schema);
  const [from, to] = [live, given].map((value) => branches[closestBranch(branches, value)]);
  if (!from || !to || from === to) return live;
  const isForeign = (key: string): boolean => !own(from.properties, key) && !!own(to.properties, key);
  return suitsBranch(from, given) && !Object.keys(given).some(isForeign) ? live : carryOver(live, from, to);
}

/** Lays a file's values on the live ones. Paths are the file's, since its lists may be in another order. */
class ImportMerger {
  readonly #unread: Set<Pointer>;
  readonly #unset: Set<Pointer>;
  readonly #holdsUnread: Set<Pointer>;
  readonly #holdsUnset: Set<Pointer>;

  constructor({ unread, unset }: ImportedFile) {
    this.#unread = new Set(unread);
    this.#unset = new Set(unset);
    this.#holdsUnread = new Set(unread.flatMap(andAncestors));
    this.#holdsUnset = new Set(unset.flatMap(andAncestors));
  }

  lay(field: Field, live: Value, given: Value, unmentioned: Unmentioned): ImportedValue {
    const { path } = field;
    if (this.#unread.has(path) && !isObject(given)) return { ...plain(live), kept: [path] };
    if (this.#unset.has(path) && (given ?? null) === null)
      return live === null ? plain(live) : { ...plain(undefined), cleared: [path] };
    if (Array.isArray(given)) return this.#layList(field, live, given);
    const saysMore = this.#holdsUnread.has(path) || this.#holdsUnset.has(path);
    if (isObject(given) || (given === undefined && saysMore && isObject(live)))
      return this.#layObject(field, live, given, unmentioned);
    return plain(given === undefined && unmentioned === 'kept' ? live : given);
  }

  #layObject(
    field: Field,
    live: Value,
    given: JsonObject | undefined,
    inherited: Unmentioned,
  ): ImportedValue {
    const hasGap = this.#unread.has(field.path);
    const unmentioned = hasGap ? 'kept' : given && isGivenWhole(field) ? 'removed' : inherited;
    const carried = isObject(live) && given ? inBranchOf(field, live, given) : live;
    const under = isObject(carried) ? carried : undefined;
    const children = new Map(
      unionOfKeys(under, given).map((key) => [
        key,
        this.lay(childField(field, key), own(under, key), own(given, key), unmentioned),
      ]),
    );
    for (const { among } of field.ui.choices ?? []) this.#resolveChoice(field, among, children, under, given);

    const entries = [...children].flatMap(([key, { value }]) => (value === undefined ? [] : [[key, value]]));
    const exists = entries.length > 0 || given !== undefined || (under && unmentioned === 'kept');
    return joined(exists ? (Object.fromEntries(entries) as JsonObject) : undefined, [...children.values()]);
  }

  /** The side that the file gives displaces the others. While its side is unread, the live one stays. */
  #resolveChoice(
    field: Field,
    sides: string[],
    children: Map<string, ImportedValue>,
    live: JsonObject | undefined,
    given: JsonObject | undefined,
  ): void {
    const pathOf = (key: string): Pointer => childField(field, key).path;
    const isGiven = (key: string): boolean =>
      ![null, '', [], {}].some((empty) => equal(own(given, key) ?? null, empty)) &&
      !children.get(key)?.kept.includes(pathOf(key));
    const isUnread = (key: string): boolean => this.#holdsUnread.has(pathOf(key));
    const others = sides.filter((key) => own(given, key) === undefined && !isUnread(key));
    if (sides.some(isGiven)) for (const key of others) children.delete(key);
    else if (sides.some(isUnread))
      for (const key of others) if (!this.#unset.has(pathOf(key))) children.set(key, plain(own(live, key)));
  }

  /** A list is replaced whole, and an unread value in an item comes from the live item that it continues. */
  #layList(field: Field, live: Value, given: Json[]): ImportedValue {
    const before = Array.isArray(live) ? live : [];
    const origins = this.#originsOf(field, before, given);
    if (!origins) return { ...plain(live), kept: [field.path] };
    const items = given.map((item, index) =>
      this.lay(childField(field, String(index)), before[origins[index] ?? -1], item, 'removed'),
    );
    return joined(
      items.map(({ value }) => value ?? null),
      items,
    );
  }

  /** Undefined when it is not certain which live items the ones with unread values stand for. */
  #originsOf(field: Field, live: Json[], given: Json[]): (number | undefined)[] | undefined {
    const itemField = (index: number): Field => childField(field, String(index));
    const open = new Set([...given.keys()].filter((index) => this.#holdsUnread.has(itemField(index).path)));
    if ([...open].some((index) => !isObject(given[index]))) return undefined;

    const origins = originsOf(nodeAt(field.root, field.path), live, given);
    const free = new Set(live.keys());
    for (const [index, origin] of origins.entries()) if (!open.has(index)) free.delete(origin ?? -1);
    for (const index of open) {
      const fits = (origin: number): boolean =>
        equal(this.lay(itemField(index), live[origin], given[index], 'removed').value, live[origin]);
      const likely = [origins[index] ?? -1].find((origin) => free.has(origin));
      const fitting = likely !== undefined && fits(likely) ? [likely] : [...free].filter(fits);
      origins[index] = fitting.length === 1 ? fitting[0] : likely;
      free.delete(origins[index] ?? -1);
    }
    // An item that matches no live item is new, unless some live item is unmatched too.
    return free.size > 0 && [...open].some((index) => origins[index] === undefined) ? undefined : origins;
  }
}

/** A file as a draft of a stored resource. What it does not mention, and what could not be read, stays as it is. */
export function importedOver(
  { schema, notCopied = [] }: Pick<CopiedKind, 'schema' | 'notCopied'>,
  { document, secrets }: Pick<Resource, 'document' | 'secrets'>,
  file: ImportedFile,
): NotedDraft {
  const { value, kept, cleared } = new ImportMerger(file).lay(
    rootField(schema),
    document,
    file.document,
    'kept',
  );
  const laid = cleared
    .filter((path) => isHidden(nodeAt(schema, path), 'sensitive'))
    .reduce(
      (rest, path) => setAt(rest, path, undefined),
      keepHidden(schema, document, value as JsonObject, 'sensitive'),
    );
  // A tool adds its tracking labels as it applies a file, so the file lacks them without meaning to remove them.
  const tracked = notCopied
    .filter((path) => getAt(laid, path) === undefined && !file.unset.includes(path))
    .reduce((rest, path) => setAt(rest, path, getAt(document, path)), laid);
  const { draft, notes } = withLockedKept(schema, document, tracked);

  const unread = new Set(file.unread);
  const keptPaths = new Set(kept);
  function withOutcome(note: Issue): Issue {
    const path = andAncestors(note.path).find((each) => keptPaths.has(each));
    const say = (outcome: string): Issue => ({
      ...note,
      path: path ?? note.path,
      message: `${note.message} ${outcome}`,
    });
    if (path === undefined && !unread.has(note.path)) return note;
    if (path === undefined && isObject(getAt(file.document, note.path)))
      return say('What the file does not give here is kept.');
    const place = path ?? note.path;
    if (getAt(draft, place) === undefined && own(secrets, place) !== true) return say('It stays unset.');
    return say(
      Array.isArray(getAt(draft, place)) ? 'The whole current list is kept.' : 'The current value is kept.',
    );
  }
  return { draft, notes: [...file.notes.map(withOutcome), ...notes] };
}
