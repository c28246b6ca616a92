import { createFormControl, type FieldErrors } from 'react-hook-form';
import type { Edits } from '#core/form/edits.ts';
import type { Issue } from '#core/issue.ts';
import type { Json } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';

/**
 * What react-hook-form holds: one entry for each edit, and none for the fields left alone. Both sides are plain
 * text, because it splits names on dots and brackets, and copies objects in a way that drops `__proto__`.
 */
type Values = Record<string, string>;

const UNSET = '';

export function fieldName(pointer: Pointer): string {
  return `f${pointer.replace(/[^a-yA-Z0-9]/g, (unit) => `z${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}`;
}

export function pointerOf(name: string): Pointer {
  return name.slice(1).replace(/z(.{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

export interface EditStore {
  write(edits: Edits): void;
  /** Calls `onValid` unless `findErrors` finds any. Either way the form then counts as submitted. */
  submit(onValid: () => void, onInvalid: () => void): Promise<void>;
}

interface Listeners {
  onEdits(edits: Edits): void;
  onSubmitted(): void;
  findErrors(): Promise<Issue[]>;
}

export function createEditStore(listeners: Listeners): EditStore {
  const form = createFormControl<Values>({
    defaultValues: {},
    shouldFocusError: false,
    resolver: async (values) => {
      const issues = await listeners.findErrors();
      const errors: FieldErrors<Values> = Object.fromEntries(
        issues.map(({ path, message }) => [fieldName(path), { type: 'validate', message }]),
      );
      return issues.length > 0 ? { values: {}, errors } : { values, errors: {} };
    },
  });

  // An edit that did not change keeps its identity, so nothing beneath it is checked or drawn again.
  let known = new Map<string, { text: string; value: Json | undefined }>();
  function unpack(values: Values): Edits {
    known = new Map(
      Object.entries(values).map(([name, text]) => {
        const before = known.get(name);
        if (before?.text === text) return [name, before];
        return [name, { text, value: text === UNSET ? undefined : (JSON.parse(text) as Json) }];
      }),
    );
    return new Map([...known].map(([name, { value }]) => [pointerOf(name), value]));
  }

  form.subscribe({
    formState: { values: true },
    callback: ({ values }) => listeners.onEdits(unpack(values)),
  });

  return {
    write(edits) {
      const entries = [...edits].map(([path, value]) => [fieldName(path), JSON.stringify(value) ?? UNSET]);
      form.reset(Object.fromEntries(entries) as Values, { keepDefaultValues: true });
    },
    submit(onValid, onInvalid) {
      const thenSubmitted = (next: () => void) => (): void => {
        listeners.onSubmitted();
        next();
      };
      return form.handleSubmit(thenSubmitted(onValid), thenSubmitted(onInvalid))();
    },
  };
}
