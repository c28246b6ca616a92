import { Group, Stack, TextInput } from '@mantine/core';
import { useImperativeHandle, useState, type ReactNode, type Ref } from 'react';
import type { EditFields } from './namedEdit.ts';

/** `suggested` is the value that the list's search found, if it found just one. */
export function ReplaceFields({
  suggested = '',
  ref,
}: {
  suggested?: string;
  ref: Ref<EditFields>;
}): ReactNode {
  const [typed, setTyped] = useState({ from: suggested, to: '' });
  const [wasRead, setRead] = useState(false);
  const [from, to] = [typed.from.trim(), typed.to.trim()];
  const faults = {
    from: from === '' && 'Give the value to replace.',
    to: to === '' ? 'Give the new value.' : to === from && 'This is the old value.',
  };
  useImperativeHandle(ref, () => ({
    read() {
      setRead(true);
      if (faults.from || faults.to) return undefined;
      return { edit: { op: 'replace', from, to }, words: `Replace ${from} with ${to}` };
    },
  }));
  const input = (side: 'from' | 'to', label: string): ReactNode => (
    <TextInput
      label={label}
      flex="1 1 220px"
      spellCheck={false}
      data-autofocus={side === 'to' || undefined}
      value={typed[side]}
      error={wasRead && faults[side]}
      onChange={({ target }) => setTyped({ ...typed, [side]: target.value })}
    />
  );
  return (
    <Stack gap={8}>
      <Group align="start">
        {input('from', 'Old value')}
        {input('to', 'New value')}
      </Group>
      <p className="ff-dim">
        Replaces whole text values, such as an image id. Names, hidden values and what is only inherited stay.
      </p>
    </Stack>
  );
}
