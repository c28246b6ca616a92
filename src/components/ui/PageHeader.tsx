import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './PageHeader.module.css';

interface Props {
  title: ReactNode;
  /** Small capitals above the title: the kind. */
  eyebrow?: ReactNode;
  /** Beside the title: a status. */
  badge?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, eyebrow, badge, description, actions }: Props): ReactNode {
  return (
    <Group justify="space-between" gap="16px 24px" className={classes.header}>
      <Stack gap={4} flex="1 1 auto" miw={0}>
        {eyebrow && <p className="ff-caps">{eyebrow}</p>}
        <Group gap="4px 14px">
          <h1 className={classes.title}>{title}</h1>
          {badge}
        </Group>
        {description && <div className="ff-dim">{description}</div>}
      </Stack>
      {actions && <Group gap={8}>{actions}</Group>}
    </Group>
  );
}
