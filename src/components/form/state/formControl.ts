import { createFormControl, type FieldErrors } from 'react-hook-form';
import type { Issue } from '#core/issue.ts';
import { equal } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { Pointer } from '#core/pointer.ts';

/** A field for each difference from the base. The draft stays outside: react-hook-form's copies drop `__proto__`. */
type Values = Record<string, true>;

/** react-hook-form splits a name on dots and brackets, which keys may hold. */
export function fieldName(pointer: Pointer): string {
  return `f${pointer.replace(/[^a-yA-Z0-9]/g, (unit) => `z${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}`;
}

export function pointerOf(name: string): Pointer {
  return name.slice(1).replace(/z(.{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function errorsOf(issues: Issue[]): FieldErrors<Values> {
  const byField = [...groupBy(issues, ({ path }) => fieldName(path))];
  return Object.fromEntries(
    byField.map(([name, own]) => [
      name,
      { type: 'validate', types: { validate: own.map(({ message }) => message) } },
    ]),
  );
}

const issuesOf = (errors: FieldErrors<Values>): Issue[] =>
  Object.keys(errors).flatMap((name) =>
    [errors[name]?.types?.validate]
      .flat()
      .map((message) => ({ path: pointerOf(name), message: String(message), severity: 'error' })),
  );

export interface FormControl {
  /** Takes the places where the draft now differs from its base, and gives the dirty fields. */
  setChanged(paths: Pointer[]): Pointer[];
  /** Finds the errors again. They arrive through `onErrors`. */
  validate(): void;
  /** Whether nothing blocks. Either way the errors have been reported by then. */
  submit(): Promise<boolean>;
}

/** react-hook-form's part of a form: the dirty fields, the errors that block, and the submit. */
export function formControl(findErrors: () => Issue[], onErrors: (errors: Issue[]) => void): FormControl {
  const form = createFormControl<Values>({
    defaultValues: {},
    shouldFocusError: false,
    resolver(values) {
      const issues = findErrors();
      return issues.length > 0 ? { values: {}, errors: errorsOf(issues) } : { values, errors: {} };
    },
  });
  let dirty: string[] = [];
  let last: { changed: Pointer[]; dirty: Pointer[] } = { changed: [], dirty: [] };
  form.subscribe({
    formState: { dirtyFields: true },
    callback: ({ dirtyFields = {} }) => (dirty = Object.keys(dirtyFields)),
  });
  form.subscribe({ formState: { errors: true }, callback: ({ errors = {} }) => onErrors(issuesOf(errors)) });

  return {
    setChanged(paths) {
      // Most keystrokes go into a field that is dirty already.
      if (equal(paths, last.changed)) return last.dirty;
      const [before, after] = [new Set(dirty), new Set(paths.map(fieldName))];
      const restored = dirty.filter((name) => !after.has(name));
      if (restored.length > 0) form.unregister(restored, { keepError: true });
      const added = [...after].filter((name) => !before.has(name));
      if (added.length > 0)
        form.setValues(Object.fromEntries(added.map((name) => [name, true])), { shouldDirty: true });
      last = { changed: paths, dirty: dirty.map(pointerOf) };
      return last.dirty;
    },
    validate: () => void form.trigger(),
    submit: async () => (await form.handleSubmit(() => true)()) === true,
  };
}
