import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { QueryParameters } from '#src/api/client.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';

const SavingsDialog = onDemand(async () => (await import('./SavingsDialog.tsx')).SavingsDialog);

export function TakeEverywhere({ filter }: { filter: QueryParameters }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="default" size="xs" onClick={() => setOpen(true)}>
        Take one everywhere
      </Button>
      {open && <SavingsDialog filter={filter} onClose={() => setOpen(false)} />}
    </>
  );
}
