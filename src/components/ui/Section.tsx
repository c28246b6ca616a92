import { Box, Group, Stack } from '@mantine/core';
import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Opposite the title: a link, a switch. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: Props): ReactNode {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap={12} miw={0}>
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
