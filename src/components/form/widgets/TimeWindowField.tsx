import { Group, Input } from '@mantine/core';
import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { abbreviate, DAYS, windowParts } from '#core/form/time-window.ts';
import type { Json } from '#core/json.ts';
import { Frame } from '../parts/Frame.tsx';
import { TextInput } from '../parts/TextInput.tsx';
import { useField, useUnreadable } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';

export function isTimeWindow(value: Json | undefined): boolean {
  return (
    value === undefined || value === '' || (typeof value === 'string' && windowParts(value) !== undefined)
  );
}

/** A weekly window, such as `Sat:08:00-Sun:08:00`. */
export function TimeWindowField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const { value, control, labelId, type } = state;
  const parts = (typeof value === 'string' && windowParts(value)) || ['', '', '', ''];
  useUnreadable(
    field.path,
    value && parts.includes('') ? 'Choose a day and a time for both ends.' : undefined,
  );

  function change(index: number, part: string): void {
    const [fromDay, fromTime, toDay, toTime] = parts.with(index, part);
    type(fromDay || fromTime || toDay || toTime ? `${fromDay}:${fromTime}-${toDay}:${toTime}` : undefined);
  }

  const end = (name: string, index: number): ReactNode => (
    <Group gap={6} wrap="nowrap">
      <span className="ff-dim">{name}</span>
      <Input
        component="select"
        pointer
        rightSection={<ChevronsUpDown size={14} />}
        aria-label={`${name} day`}
        disabled={control.disabled}
        value={parts[index]}
        onChange={({ target }) => change(index, target.value)}
      >
        <option value="">Day</option>
        {DAYS.map((day) => (
          <option key={day} value={abbreviate(day)}>
            {day}
          </option>
        ))}
      </Input>
      <TextInput
        type="time"
        aria-label={`${name} time`}
        disabled={control.disabled}
        value={parts[index + 1]}
        onChange={({ target }) => change(index + 1, target.value)}
      />
    </Group>
  );

  return (
    <Frame state={state} bare={bare} wide grouped>
      <Group role="group" aria-labelledby={labelId} gap="6px 10px" fz={13}>
        {end('From', 0)}
        {end('To', 2)}
        <span className="ff-caps">UTC</span>
      </Group>
    </Frame>
  );
}
