import { Alert, Box, Group } from '@mantine/core';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '#src/api/error.ts';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  title?: ReactNode;
  actions?: ReactNode;
  /** For a notice that appears in answer to something and must be announced. */
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, actions, role, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <Alert
      variant="light"
      color="tone"
      radius="md"
      icon={<Icon size={16} />}
      data-tone={tone}
      role={role ?? 'note'}
    >
      <Group gap="8px 16px">
        <Box flex="1 1 240px" miw={0}>
          {title && (
            <p>
              <b>{title}</b>
            </p>
          )}
          {children}
        </Box>
        {actions && <Group gap={8}>{actions}</Group>}
      </Group>
    </Alert>
  );
}

/** Why a request failed. Without an error it draws nothing. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  return (
    Boolean(error) && (
      <Notice tone="danger" role="alert">
        {messageOf(error)}
      </Notice>
    )
  );
}
