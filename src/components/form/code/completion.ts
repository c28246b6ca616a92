import type { CompletionSource } from '@codemirror/autocomplete';
import { suggestYaml } from '#core/form/completion.ts';
import type { Field } from '#core/form/field.ts';

export function completionFor(field: Field): CompletionSource {
  return ({ state, pos, explicit }) => {
    const { replaces, suggestions } = suggestYaml(field, state.doc.sliceString(0, pos));
    if (replaces === 0 && !explicit) return null;
    return {
      from: pos - replaces,
      options: suggestions.map(({ label, text, detail, help }) => ({
        label,
        apply: text,
        detail,
        info: help,
      })),
    };
  };
}
