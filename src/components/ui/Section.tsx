import { Box, Group, Stack } from '@mantine/core';
import { useId, type ReactNode, type Ref } from 'react';

interface Props {
  title: string;
  /** Opposite the title: a link, a switch. */
  aside?: ReactNode;
  /** With it, the section can be given the focus. */
  ref?: Ref<HTMLDivElement>;
  children: ReactNode;
}

export function Section({ title, aside, ref, children }: Props): ReactNode {
  const id = useId();
  return (
    <Stack
      component="section"
      ref={ref}
      tabIndex={ref ? -1 : undefined}
      aria-labelledby={id}
      style={{ scrollMarginTop: 'calc(var(--ff-top) + 16px)' }}
      gap={12}
      miw={0}
    >
      <Group justify="space-between" wrap="nowrap" mih={24} fz={13}>
        <Box component="h2" id={id} fz="lg" lts="-0.01em">
          {title}
        </Box>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}
