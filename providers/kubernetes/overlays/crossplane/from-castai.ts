import type { Json } from '#core/json.ts';
import { parentPointer, type Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { camel, wirePath, type Body, type FieldMapping } from '../../../kit/code/mapping.ts';
import type { Note, Notes } from '../overlay.ts';
import { FOR_PROVIDER } from './managed.ts';

/** One field, in Crossplane's shape (`path`) and in CAST AI's (`wire`). `*` stands for a list's items. */
interface MappedField {
  path: Pointer;
  wire: Pointer;
  mapping: FieldMapping;
}

function mappedFields(body: Body, parent = { path: '', wire: '' }): MappedField[] {
  return Object.entries(body).flatMap(([name, mapping]) => {
    if (mapping.crossplane === false || mapping.sort === 'ignored') return [];
    const [path, wire] = [`${parent.path}/${camel(name)}`, parent.wire + wirePath(name, mapping)];
    if (mapping.sort === 'attribute') return [{ path, wire, mapping }];
    const items = { path: `${path}/*`, wire: mapping.sort === 'blocks' ? `${wire}/*` : wire };
    return [{ path, wire, mapping }, ...mappedFields(mapping.body, items)];
  });
}

const lastKey = (path: Pointer): string => path.slice(path.lastIndexOf('/') + 1);

/** Without its undefined members, which would erase the CRD's own. */
const defined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Value;

/** The values on offer and their limits. The CRD takes anything, so a limit only warns. */
function valueNote(schema: Schema, toCode: (wire: Json) => Json | undefined): Note {
  const { minimum, maximum } = schema;
  const options = schema['x-ui']?.options?.map((option) => ({ ...option, value: toCode(option.value) }));
  const advice = { minimum, maximum, enum: schema.enum?.map(toCode), ...schema['x-advice'] };
  return { ui: { options }, 'x-advice': advice } as Note;
}

/**
 * The notes for `forProvider`, made from CAST AI's own form and its Terraform names, so that the two forms
 * cannot drift apart. `differences` are laid over them, and remove what they set to undefined.
 */
export function notesFromCastai(root: Schema, body: Body, differences: Notes): Notes {
  const fields = mappedFields(body);
  const pathOf = (wire: Pointer): Pointer | undefined => fields.find((field) => field.wire === wire)?.path;
  const schemaOf = (wire: Pointer): Schema => schemaAt(root, wire.replaceAll('*', '0')) ?? {};
  const orderWithin = (wire: Pointer): string[] =>
    Object.keys(schemaOf(wire).properties ?? {})
      .flatMap((key) => pathOf(`${wire}/${key}`) ?? [])
      .map(lastKey);

  function fieldNote(wire: Pointer, schema: Schema): Note {
    const { unit, itemName, placeholder, widget, language, encoding, whenUnset, showWhen } =
      schema['x-ui'] ?? {};
    const sibling = showWhen && pathOf(`${parentPointer(wire)}/${showWhen.field}`);
    const effect = schema['x-effect'];
    const conditions = effect?.while?.map((condition) => ({
      ...condition,
      field: FOR_PROVIDER + pathOf(condition.field)?.replaceAll('*', '0'),
    }));
    return {
      title: schema.title,
      description: schema.description ?? '',
      'x-sensitive': schema['x-sensitive'],
      'x-impact': schema['x-impact'],
      'x-effect': effect && defined({ ...effect, while: conditions }),
      ui: {
        unit,
        itemName,
        placeholder,
        // The CRD states no defaults.
        whenUnset: whenUnset ?? (typeof schema.default === 'number' ? String(schema.default) : undefined),
        showWhen: sibling ? { ...showWhen, field: lastKey(sibling) } : undefined,
        ...(widget === 'code' && { widget, language, encoding }),
      },
    };
  }

  const notes: Notes = {};
  const add = (path: Pointer, note: Note): void => {
    const advice = defined({ ...notes[path]?.['x-advice'], ...note['x-advice'] });
    notes[path] = defined({
      ...notes[path],
      ...note,
      ui: defined({ ...notes[path]?.ui, ...note.ui }),
      'x-advice': Object.keys(advice).length > 0 ? advice : undefined,
    });
  };
  for (const { path, wire, mapping } of fields) {
    const schema = schemaOf(wire);
    const toCode = (value: Json): Json | undefined =>
      mapping.sort === 'attribute' && mapping.codec ? mapping.codec.toCode(value) : value;
    add(path, fieldNote(wire, schema));
    add(path, valueNote(schema, toCode));
    // Terraform's blocks become lists, even those that can hold only one item.
    if (mapping.sort === 'block') add(path, { ui: { widget: 'single' }, 'x-advice': { maxItems: 1 } });
    if (mapping.sort !== 'attribute')
      add(`${path}/*`, { ui: { order: orderWithin(mapping.sort === 'block' ? wire : `${wire}/*`) } });
    else if (schema.items) add(`${path}/*`, valueNote(schema.items, toCode));
  }
  for (const [path, note] of Object.entries(differences)) add(path, note);
  return notes;
}
