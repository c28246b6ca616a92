import type { ComboboxStore } from '@mantine/core';

/**
 * For a picker's input: tells a dialog around it that Escape is meant for the open list. Mantine's own mark is read
 * from the event's target, which in a panel is the shadow host.
 */
export function takingEscape({ dropdownOpened }: ComboboxStore): Record<string, true | undefined> {
  return { 'data-mantine-escape-popover': dropdownOpened || undefined };
}
