import { own, type JsonObject } from '#core/json.ts';
import { setAt } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { cached } from '../kit/cached.ts';
import type { Description } from '../provider.ts';
import { apiVersionOf, type ResourceType } from './client/discovery.ts';
import type { Cluster } from './cluster.ts';
import { annotate, type Overlay, type Suggestions } from './overlays/overlay.ts';
import { OWNERS_MARKS } from './ownership.ts';
import { formSchema } from './schema/form.ts';

type Form = Omit<Description, 'denied'>;

const SUGGESTIONS_MS = 15_000;

/** A kind's form. Its schema is the same object for as long as the CRD and the suggestions stay as they are. */
export function createDescriber(
  cluster: Cluster,
  type: ResourceType,
  overlay: Overlay | undefined,
): (parent?: string) => Promise<Form> {
  const suggestionsIn = cached(SUGGESTIONS_MS, async (parent): Promise<Suggestions> => {
    // Suggestions are a convenience: an account that may not read their source still gets the form.
    const found = await overlay
      ?.suggest?.(cluster, type.namespaced ? parent : undefined)
      .catch(() => undefined);
    return found ?? { fields: {} };
  });
  const general = new WeakMap<Schema, Schema>();
  const local = new WeakMap<Suggestions, { from: Schema; schema: Schema }>();

  let { writes } = cluster;

  return async (parent) => {
    // A node class that was created a moment ago must not be called absent.
    if (writes !== cluster.writes) suggestionsIn.clear();
    writes = cluster.writes;
    const [served, suggestions] = await Promise.all([
      cluster.schemas.of(type),
      parent === undefined ? undefined : suggestionsIn(parent),
    ]);
    const from = general.get(served) ?? formSchema(served, type, overlay);
    general.set(served, from);

    const namespace = type.namespaced ? parent : undefined;
    let schema = from;
    if (suggestions) {
      const known = local.get(suggestions);
      schema = known?.from === from ? known.schema : confined(annotate(from, suggestions.fields), namespace);
      local.set(suggestions, { from, schema });
    }
    const metadata: JsonObject = namespace ? { namespace } : {};
    const envelope = {
      apiVersion: apiVersionOf(type),
      kind: type.kind,
      ...skeleton(from, ['spec']),
      metadata,
    };
    const starts = Object.entries({ ...overlay?.blank, ...suggestions?.blank });
    const blank = starts.reduce<JsonObject>(
      (document, [path, value]) => setAt(document, path, value),
      envelope,
    );
    return {
      schema,
      blank,
      namePath: '/metadata/name',
      notCopied: OWNERS_MARKS,
      hints: {},
      actions: [],
      starters: [],
      options: {},
    };
  };
}

/** The namespace is part of a resource's address, so its form offers no other. */
function confined(schema: Schema, namespace: string | undefined): Schema {
  const allowed = '/properties/metadata/properties/namespace/enum';
  return namespace ? setAt(schema as JsonObject, allowed, [namespace]) : schema;
}

/** The required objects, empty, so that what they require in turn is asked for from the start. */
function skeleton(schema: Schema, also: string[] = []): JsonObject {
  const entries = [...also, ...(schema.required ?? [])].flatMap((key): [string, JsonObject][] => {
    const child = own(schema.properties, key);
    return child?.properties && child.default === undefined ? [[key, skeleton(child)]] : [];
  });
  return Object.fromEntries(entries);
}
