import { Stack, TextInput } from '@mantine/core';
import { useImperativeHandle, useState, type ReactNode, type Ref } from 'react';
import type { MachineChoice } from '#core/bulk/machines.ts';
import { capitalise } from '#core/form/words.ts';
import { LabelledSegments } from './LabelledSegments.tsx';
import type { EditFields } from './namedEdit.ts';

const CHOICES: { value: string; label: string; what: MachineChoice['what'] }[] = [
  { value: 'arm64', label: 'arm64', what: 'architecture' },
  { value: 'amd64', label: 'amd64', what: 'architecture' },
  { value: 'spot', label: 'Spot', what: 'capacity' },
  { value: 'on-demand', label: 'On-demand', what: 'capacity' },
  { value: 'family', label: 'A family', what: 'family' },
];

const PROMISES = {
  allow: 'Each definition gets this in its own fields, and keeps all that it allows today.',
  forbid:
    'Each definition shuts out these machines and no others. One that would be left with none is skipped.',
};

export function MachineFields({ op, ref }: { op: 'allow' | 'forbid'; ref: Ref<EditFields> }): ReactNode {
  const [chosen, setChosen] = useState('arm64');
  const [family, setFamily] = useState('');
  const [isMissing, setMissing] = useState(false);
  const what = CHOICES.find(({ value }) => value === chosen)?.what ?? 'family';
  useImperativeHandle(ref, () => ({
    read() {
      const value = what === 'family' ? family.trim() : chosen;
      setMissing(value === '');
      return value === '' ? undefined : { edit: { op, what, value }, words: `${capitalise(op)} ${value}` };
    },
  }));
  return (
    <Stack>
      <LabelledSegments label="Machines" value={chosen} options={CHOICES} onChange={setChosen} />
      {what === 'family' && (
        <TextInput
          label="Family"
          placeholder="Such as m7g, n2d or Dsv5"
          maw={280}
          maxLength={100}
          spellCheck={false}
          value={family}
          error={isMissing && family.trim() === '' && 'Name a family.'}
          onChange={({ target }) => setFamily(target.value)}
        />
      )}
      <p className="ff-dim">{PROMISES[op]}</p>
    </Stack>
  );
}
