import { Input, type InputProps } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';

type Props = InputProps & Omit<ComponentProps<'input'>, 'size' | 'style'>;

/** An input for identifiers and numbers: the browser neither corrects nor remembers what is typed. */
export function TextInput(props: Props): ReactNode {
  return (
    <Input
      // Mantine would replace aria-describedby with its own wrapper's. Without that, it drops these two as well.
      withAria={false}
      attributes={{ input: { id: props.id, disabled: props.disabled } }}
      error={props['aria-invalid'] === true}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...props}
    />
  );
}
