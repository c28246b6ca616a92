import { Checkbox, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Change } from '#core/api/writes.ts';
import { rootField } from '#core/form/field.ts';
import { childFields } from '#core/form/layout.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { SmallFields } from '#src/components/form/ParametersForm.tsx';
import type { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { useOptions } from './parts.tsx';

/** A write's options. Those that are only on or off are a list to tick, without any that the changes give no use. */
export function WriteOptions({ form, changes = [] }: { form: DocumentForm; changes?: Change[] }): ReactNode {
  const options = useOptions(form);
  const fields = childFields(rootField(form.state.schema), {});
  if (!fields.every(({ ui }) => ui.widget === 'on-off')) return <SmallFields form={form} />;

  const isChanged = (field: string): boolean =>
    changes.some(({ path }) => isWithin(path, field) || isWithin(field, path));
  const offered = fields.filter(({ ui }) => ui.showWhenChanged?.some(isChanged) ?? true);
  if (offered.length === 0) return null;
  return (
    <Stack gap={8}>
      {offered.map(({ path, label, schema, ui }) => {
        const isOn = (getAt(options, path) ?? schema.default) === true;
        const note = ui.notes?.find(({ value }) => value === isOn)?.note;
        return (
          <Checkbox
            key={path}
            label={label}
            description={[schema.description, note].filter(Boolean).join(' ')}
            checked={isOn}
            onChange={() => form.edit([{ path, value: !isOn }])}
          />
        );
      })}
    </Stack>
  );
}
