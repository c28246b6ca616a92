import { Checkbox, Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { parseWaves, type TypedWaves } from './waves.ts';

export function WaveFields({
  value,
  onChange,
}: {
  value: TypedWaves;
  onChange: (next: TypedWaves) => void;
}): ReactNode {
  const { faults } = parseWaves(value);
  return (
    <Group align="start">
      <TextInput
        label="Wave sizes"
        description="The last size repeats. Empty: all at once."
        flex="1 1 220px"
        value={value.sizes}
        error={faults?.sizes}
        onChange={({ target }) => onChange({ ...value, sizes: target.value })}
      />
      <TextInput
        label="Pause in seconds"
        description="After each wave, before its health is checked."
        flex="1 1 220px"
        inputMode="numeric"
        disabled={value.sizes.trim() === ''}
        value={value.pause}
        error={faults?.pause}
        onChange={({ target }) => onChange({ ...value, pause: target.value })}
      />
      <Checkbox
        label="Wait until a wave's nodes have been replaced"
        description="A node that is held makes it wait for as long as the hold lasts."
        w="100%"
        disabled={value.sizes.trim() === ''}
        checked={value.waitForRollout === true}
        onChange={({ target }) => onChange({ ...value, waitForRollout: target.checked })}
      />
    </Group>
  );
}
