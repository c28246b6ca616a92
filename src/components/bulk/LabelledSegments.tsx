import { Input } from '@mantine/core';
import { useId, type ReactNode } from 'react';
import { Segments } from '#src/components/ui/Segments.tsx';

interface Props<Value> {
  label: string;
  value: Value;
  options: { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function LabelledSegments<Value>({ label, ...segments }: Props<Value>): ReactNode {
  const id = useId();
  return (
    <Input.Wrapper id={id} label={label} labelElement="div">
      <div>
        <Segments labelledBy={`${id}-label`} {...segments} />
      </div>
    </Input.Wrapper>
  );
}
