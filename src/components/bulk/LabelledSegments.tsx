import { Box, Input } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { Segments } from '#src/components/ui/Segments.tsx';

interface Props<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: string; disabled?: boolean }[];
  /** Why an option is disabled. */
  description?: string;
  onChange: (value: Value) => void;
}

export function LabelledSegments<Value>({ label, description, ...segments }: Props<Value>): ReactNode {
  const id = useId();
  return (
    <Input.Wrapper id={id} label={label} labelElement="div" description={description}>
      <Box mt={description && 6}>
        <Segments labelledBy={`${id}-label`} describedBy={description && `${id}-description`} {...segments} />
      </Box>
    </Input.Wrapper>
  );
}
