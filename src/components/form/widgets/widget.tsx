import { createContext, memo, use, type ComponentType, type ReactNode } from 'react';
import { isShown, type Field } from '#core/form/field.ts';
import { own, type Json } from '#core/json.ts';
import { getAt, isWithin, type Pointer } from '#core/pointer.ts';
import { counterpartPointer } from '#core/validation/hidden.ts';
import { useDocumentForm, useValuePart } from '../state/context.ts';
import type { FormState } from '../state/DocumentForm.ts';

export interface WidgetProps {
  field: Field;
  /** Its surroundings already name it. */
  bare?: boolean;
}

export interface Widget {
  /** How well it suits a field: 0 if it cannot draw it. The highest rank wins. */
  rank: (field: Field, value: Json | undefined, hidden: boolean) => number;
  Component: ComponentType<WidgetProps>;
}

/** The widgets on offer. They come through context because those that hold fields need each other. */
export const WidgetsContext = createContext<Widget[]>([]);

/** A value is stored here that the user may not see. `secrets` points into the base, where a list's items may have moved. */
export function storesHiddenValue({ schema, base, draft, secrets }: FormState, path: Pointer): boolean {
  const storedAt = counterpartPointer(schema, draft, path, base);
  return storedAt !== undefined && own(secrets, storedAt) === true;
}

function bestWidget(
  widgets: Widget[],
  field: Field,
  values: (Json | undefined)[],
  hidden: boolean,
): Widget | undefined {
  let best: Widget | undefined;
  let bestRank = 0;
  for (const widget of widgets) {
    const rank = Math.min(...values.map((value) => widget.rank(field, value, hidden)));
    if (rank > bestRank) [best, bestRank] = [widget, rank];
  }
  return best;
}

/** Draws a field with the widget that suits it best. */
export const FieldSlot = memo(function FieldSlot({ field, bare }: WidgetProps): ReactNode {
  const widgets = use(WidgetsContext);
  const form = useDocumentForm();
  // A condition may read any other field.
  const widget = useValuePart(field.ui.showWhen ? '' : field.path, (_, { base, target }) => {
    const { draft } = form.state;
    if (!isShown(field, draft) && !(target && isWithin(target.path, field.path))) return undefined;
    // It must suit the stored value too, so that a field does not change its widget under the user's hands.
    // In a list or a union, what is stored at this path may belong to another item or branch.
    const values = [
      getAt(draft, field.path),
      field.inList || field.inBranch ? undefined : getAt(base, field.path),
    ];
    return bestWidget(
      widgets,
      field,
      values.map((value) => value ?? undefined),
      field.schema['x-sensitive'] === true && storesHiddenValue(form.state, field.path),
    );
  });
  return widget && <widget.Component field={field} bare={bare} />;
});
