import { Group, Input, Stack, TextInput } from '@mantine/core';
import { useId, useImperativeHandle, useRef, useState, type ReactNode, type Ref } from 'react';
import type { ListItem } from '#core/api/resources.ts';
import { childField, type Field } from '#core/form/field.ts';
import { isMap } from '#core/form/shape.ts';
import type { Json, Scalar } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import { childPointer } from '#core/pointer.ts';
import type { Option } from '#core/schema/annotations.ts';
import { findKind } from '#src/api/estate.ts';
import { useConnections, useKind } from '#src/api/queries.ts';
import { nameOfField } from '#src/components/form/nameOfField.ts';
import { SmallFields, useSmallForm } from '#src/components/form/ParametersForm.tsx';
import { SinglePicker } from '#src/components/form/picker/SinglePicker.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { formOf, settableFields, valueInTitle } from './settable.ts';
import type { EditFields } from './namedEdit.ts';

interface Props {
  op: 'set' | 'unset';
  resources: [ListItem, ...ListItem[]];
  ref: Ref<EditFields>;
}

/** Picks one field of one of the selected kinds, and for `set`, its value. */
export function FieldFields({ op, resources, ref }: Props): ReactNode {
  const connections = useConnections().data?.items;
  const kinds = groupBy(resources, ({ kind }) => kind);
  const [kind, setKind] = useState<Scalar | undefined>(resources[0].kind);
  const [sample] = kinds.get(String(kind)) ?? resources;
  const { data: description, error, refetch } = useKind(sample, { staleTime: 'static' });
  const fields = description ? settableFields(description, sample.document) : [];
  const [path, setPath] = useState<Scalar>();
  const field = fields.find((each) => each.path === path);
  // Setting a whole map would drop every other key of every resource.
  const needsKey = field !== undefined && isMap(field.schema);
  const [key, setKey] = useState('');
  const [wasRead, setRead] = useState(false);
  const value = useRef<() => Promise<Json | undefined>>(null);

  useImperativeHandle(ref, () => ({
    async read() {
      setRead(true);
      const given = await value.current?.();
      if (!field || (needsKey && key.trim() === '')) return undefined;
      const at = needsKey ? childPointer(field.path, key.trim()) : field.path;
      const name = needsKey ? `${field.label} › ${key.trim()}` : nameOfField(field.root, field.path);
      if (op === 'unset') return { edit: { op, path: at }, words: `Unset ${name}` };
      if (given === undefined) return undefined;
      return {
        edit: { op, path: at, value: given },
        words: `Set ${name}${valueInTitle(field.root, at, given)}`,
      };
    },
  }));

  return (
    <Stack>
      <Group align="start">
        {kinds.size > 1 && (
          <Choice
            label="Kind"
            options={[...kinds].map(([id, [first]]) => ({
              value: id,
              label: findKind(connections, first)?.title,
            }))}
            value={kind}
            onPick={setKind}
          />
        )}
        <Choice
          label="Field"
          options={fields.map((each) => ({
            value: each.path,
            label: nameOfField(each.root, each.path),
            keywords: [each.schema.description ?? ''],
          }))}
          value={field?.path}
          error={wasRead && !field && 'Choose a field.'}
          onPick={setPath}
        />
        {needsKey && (
          <TextInput
            label="Key"
            flex="1 1 160px"
            spellCheck={false}
            value={key}
            error={wasRead && key.trim() === '' && 'Give the key.'}
            onChange={({ target }) => setKey(target.value)}
          />
        )}
      </Group>
      {error && <ErrorState error={error} onRetry={refetch} />}
      {field && op === 'set' && (
        <Value key={`${kind} ${path}`} field={needsKey ? childField(field, '') : field} ref={value} />
      )}
      {kinds.size > 1 && <p className="ff-dim">Resources whose kind lacks this field are skipped.</p>}
    </Stack>
  );
}

function Value({ field, ref }: { field: Field; ref: Ref<() => Promise<Json | undefined>> }): ReactNode {
  const form = useSmallForm(formOf(field));
  useImperativeHandle(ref, () => async () => {
    let given: Json | undefined;
    await form.submit(
      ({ value }) => (given = value),
      ([first]) => form.reveal(first?.path ?? ''),
    );
    return given;
  });
  return <SmallFields form={form} />;
}

interface ChoiceProps {
  label: string;
  options: Option[];
  value: Scalar | undefined;
  error?: string | false;
  onPick: (value: Scalar | undefined) => void;
}

function Choice({ label, error = false, ...picker }: ChoiceProps): ReactNode {
  const id = useId();
  const control = {
    id,
    disabled: false,
    'aria-describedby': `${id}-error`,
    'aria-invalid': error !== false,
    'aria-required': true,
  };
  return (
    <Input.Wrapper id={id} label={label} error={error} flex="1 1 220px">
      <SinglePicker {...picker} control={control} labelId={`${id}-label`} placeholder="Type to search" />
    </Input.Wrapper>
  );
}
