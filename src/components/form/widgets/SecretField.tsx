import { Box, Button, Group, Stack } from '@mantine/core';
import { KeyRound } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Frame } from '../parts/Frame.tsx';
import { TextInput } from '../parts/TextInput.tsx';
import { useDocumentForm, useFormPart } from '../state/context.ts';
import { useField, type FieldState } from '../state/useField.ts';
import { TextCode } from './CodeField.tsx';
import { storesHiddenValue, type WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

/** A write-only value, or sensitive text that this user may not read. The stored one is never here: it is kept, replaced or cleared. */
export function SecretField({ field, bare }: WidgetProps): ReactNode {
  const form = useDocumentForm();
  const state = useField(field);
  const { value, control, labelId, set } = state;
  const isStored = useFormPart((formState) => storesHiddenValue(formState, field.path));
  const isCode = !field.schema.writeOnly && field.ui.widget === 'code';
  const [replacing, setReplacing] = useState(false);
  const typing = !isStored || replacing || typeof value === 'string';

  const button = (name: string, next: null | undefined, replace = false): ReactNode => (
    <Button
      variant="default"
      size={typing ? 'sm' : 'xs'}
      aria-describedby={labelId}
      disabled={control.disabled}
      onClick={() => {
        if (next !== value) set(next);
        setReplacing(replace);
        form.reveal(field.path);
      }}
    >
      {name}
    </Button>
  );

  return (
    <Frame state={state} bare={bare} wide grouped={!typing || isCode} ownActions>
      {typing && isCode ? (
        <Stack gap={6}>
          <TextCode state={state} />
          <div>{button('Keep the stored one', undefined)}</div>
        </Stack>
      ) : typing ? (
        <div className={classes.row}>
          <SecretInput state={state} />
          {isStored && button('Keep the stored one', undefined)}
        </div>
      ) : (
        <Group role="group" aria-labelledby={labelId} gap={6} wrap="nowrap" className={classes.secret}>
          <KeyRound size={15} color="var(--ff-success)" />
          <Box component="strong" ml={2} mr="auto" fz="sm">
            {value === null ? 'Will be cleared' : 'Set'}
          </Box>
          {value === null ? button('Keep it', undefined) : button('Replace', undefined, true)}
          {value !== null && !field.required && button('Clear', null)}
        </Group>
      )}
    </Frame>
  );
}

/** Uncontrolled, because React copies a controlled value into the page's markup. */
function SecretInput({ state: { field, value, control, type } }: { state: FieldState }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const text = typeof value === 'string' ? value : '';
  useEffect(() => {
    if (input.current && input.current.value !== text) input.current.value = text;
  }, [text]);
  return (
    <TextInput
      {...control}
      ref={input}
      type="password"
      autoComplete="new-password"
      data-1p-ignore
      placeholder={field.ui.placeholder}
      onChange={({ target }) => type(target.value || undefined)}
    />
  );
}
