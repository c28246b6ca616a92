import { addressPath, parseAddressPath, type Address, type Place } from '#core/address.ts';
import type { Edit, NewChange, NewItem } from '#core/api/changes.ts';
import { MOST_ITEMS } from '#core/bulk/limits.ts';
import { applyBulkEdits, type BulkResult } from '#core/bulk/edit.ts';
import type { Source } from '#core/bulk/values.ts';
import { diff } from '#core/diff.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Outcome } from '#core/machines/outcome.ts';
import { visibleDocument, visiblePart } from '#core/redaction/documents.ts';
import { isHidden, nodeAt, nodesAlong } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { badRequest, tooLarge, type ErrorCode, type GatewayError } from '#server/base/gateway-error.ts';
import { redactHints, redactResource } from '#server/base/redaction/resource.ts';
import { parentResourceOf } from '#server/state/connections/parents.ts';
import { usedIn } from '#server/state/estate/relations.ts';
import { hashOf } from '../writes/context.ts';
import type { ChangeRequest } from '../writes/request.ts';
import type { ChangeSources } from './sources.ts';

/** Each resource gets its own copy of the edits. */
const MOST_EDIT_CHARACTERS = 16 * 2 ** 20;

export type Resolved = (
  | { request: ChangeRequest; caveat?: string }
  | { request?: undefined; skip: string }
) & {
  /** What the edits come to, if it takes values from any of these addresses and they stay as they are. */
  reword?: (unchanged: ReadonlySet<string>) => Promise<BulkResult> | undefined;
};

type SelectedSource = Source & { key: string };

/** What is asked of one resource, before anything has been read. A create's id is not known yet. */
export interface ProposedItem {
  address: Address;
  action: string;
  resolve(): Promise<Resolved>;
  /** What was posted for it, without hidden values: it tells a repeat from another request. */
  visible?(schema: Schema): Json;
  /** The caller wrote this request against what they saw, so it may clash with later changes. */
  isTyped?: boolean;
  /** The refusals that only skip this item. Any other refuses the whole change. */
  skipsOn?: ErrorCode[];
}

const notAnAddress = (text: string, form: string): GatewayError =>
  badRequest(`"${text.slice(0, 200)}" is not an address: write ${form}, each segment percent-encoded.`);

function parsePlace(text: string): Place {
  const { connection, kind, parent, id } = parseAddressPath(text) ?? {};
  if (connection && kind && parent && !id) return { connection, kind, parent };
  throw notAnAddress(text, 'connection/kind/parent');
}

function parseAddress(text: string): Address {
  const { connection, kind, parent, id } = parseAddressPath(text) ?? {};
  if (connection && kind && parent && id) return { connection, kind, parent, id };
  throw notAnAddress(text, 'connection/kind/parent/id');
}

function requestOf({ resource, ...item }: NewItem): ChangeRequest {
  if (item.type === 'create') return { ...item, target: parsePlace(resource) };
  const target = parseAddress(resource);
  return item.type === 'delete' || item.type === 'action'
    ? { ...item, target }
    : { ...item, type: 'update', target };
}

/** An update is its differences, so that a repeat may be based on a newer version. */
function visibleRequest(schema: Schema, request: ChangeRequest): Json {
  if (request.type === 'create') return visibleDocument(schema, request.draft);
  // Without the action's own schema, any value could be a secret.
  if (request.type === 'action') return Object.keys(request.parameters ?? {}).toSorted();
  if (request.type === 'delete') return null;
  return diff(schema, visibleDocument(schema, request.base), visibleDocument(schema, request.draft)).map(
    ({ path, after }) => [path, after ?? null],
  );
}

function visibleEdit(schema: Schema, edit: Edit): Json {
  if (edit.op !== 'set') return edit;
  const isInHidden = nodesAlong(schema, edit.path).some((node) => isHidden(node, 'sensitive'));
  return [
    edit.path,
    isInHidden ? null : (visiblePart(nodeAt(schema, edit.path), edit.value, 'sensitive') ?? null),
  ];
}

function typedItem(item: NewItem): ProposedItem {
  const request = requestOf(item);
  return {
    address: { id: '', ...request.target },
    action: request.type === 'action' ? request.name : request.type,
    isTyped: true,
    resolve: async () => ({ request }),
    visible: (schema) => visibleRequest(schema, request),
  };
}

/** What a resource takes values from, among the selected. Its author may not be allowed to read any other. */
function sourcesOf(
  { connections, estate }: Pick<ChangeSources, 'connections' | 'estate'>,
  target: Address,
  selected: ReadonlyMap<string, Address>,
): SelectedSource[] {
  const [indexed, above] = [estate.indexed(target), parentResourceOf(connections, target)];
  const parent = above && estate.indexed(above);
  return [...(parent ? [parent] : []), ...(indexed ? usedIn(estate, indexed) : [])]
    .filter(({ key }) => selected.has(key))
    .map(({ key, shared: { schema, summary }, stored }) => ({
      key,
      schema,
      kindTitle: summary.title,
      isParent: key === parent?.key,
      document: redactResource(schema, stored, 'sensitive', connections.get(target.connection)).document,
    }));
}

/** The edits in one resource's own fields. No hidden value is matched against, for any role. */
async function edited(
  { connections, estate, catalog }: Pick<ChangeSources, 'catalog' | 'connections' | 'estate'>,
  target: Address,
  edits: Edit[],
  options: JsonObject | undefined,
  sources: SelectedSource[],
): Promise<Resolved> {
  const { parent } = target;
  const kind = await connections.kind(target);
  const [schema, description, stored] = await Promise.all([
    connections.schema(target),
    estate.shared.ask(addressPath({ ...target, id: undefined }), 'describe', () => kind.describe(parent)),
    estate.read(target),
  ]);
  const { document: base } = redactResource(schema, stored, 'sensitive', connections.get(target.connection));
  const hints = redactHints(description.schema, description.hints, 'sensitive');
  const match = async (draft: JsonObject): Promise<Outcome | undefined> => {
    const query = await kind.machines?.(parent, draft);
    return query && catalog.evaluate(query);
  };
  const resultWith = (known: Source[]): Promise<BulkResult> =>
    applyBulkEdits({ ...description, hints, document: base, sources: known, match }, edits);
  const reword: Resolved['reword'] = (unchanged) =>
    edits.some(({ op }) => op === 'replace') && sources.some(({ key }) => unchanged.has(key))
      ? resultWith(sources.map((source) => ({ ...source, isUnchanged: unchanged.has(source.key) })))
      : undefined;
  const result = await resultWith(sources);
  if ('skipped' in result) return { skip: result.skipped, reword };
  const { draft, caveat } = result;
  return { request: { type: 'update', target, base, draft, options, baseIsRedacted: true }, caveat, reword };
}

/** A hash of the values that the items ask for. A kind whose schema cannot be read leaves it unknown. */
export async function valuesHash(
  { connections }: Pick<ChangeSources, 'connections'>,
  proposedItems: ProposedItem[],
): Promise<string | undefined> {
  const values: Json[] = [];
  for (const proposed of proposedItems) {
    const schema = await connections.schema(proposed.address).catch(() => undefined);
    if (!schema) return undefined;
    values.push(hashOf(proposed.visible?.(schema) ?? null));
  }
  return hashOf(values);
}

/** What a posted change asks for. It reads nothing. */
export function proposedItemsOf(
  sources: Pick<ChangeSources, 'catalog' | 'connections' | 'estate'>,
  { items, resources, edits, options }: NewChange,
): ProposedItem[] {
  const count = (items ?? resources ?? []).length;
  if (count > MOST_ITEMS)
    throw tooLarge(`A change may have at most ${MOST_ITEMS} items, and this one has ${count}. Split it.`);
  if (items && !resources && !edits && !options) return items.map(typedItem);
  if (items || !resources || !edits) throw badRequest('Give either `items`, or `resources` with `edits`.');
  if (JSON.stringify([edits, options]).length * count > MOST_EDIT_CHARACTERS)
    throw tooLarge(`The edits are too large for ${count} resources: they may come to 16 MiB in all.`);

  const distinct = new Map(resources.map(parseAddress).map((address) => [addressPath(address), address]));
  return [...distinct.values()].map((address) => ({
    address,
    action: 'update',
    skipsOn: ['invalid', 'forbidden'],
    resolve: () => edited(sources, address, edits, options, sourcesOf(sources, address, distinct)),
    visible: (schema) => edits.map((edit) => visibleEdit(schema, edit)),
  }));
}
