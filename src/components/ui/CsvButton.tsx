import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueryParameters } from '#src/api/client.ts';
import { useGateway } from '#src/api/context.ts';
import { useToast } from '#src/app/toasts.tsx';
import { download } from './download.ts';

interface Props {
  path: 'history.csv' | 'costs.csv';
  query: QueryParameters;
  fileName: string;
}

export function CsvButton({ path, query, fileName }: Props): ReactNode {
  const gateway = useGateway();
  const toast = useToast();
  const { mutate, isPending } = useMutation({
    mutationFn: async () => (await gateway.send('GET', path, { query })).blob(),
    onSuccess: (csv) => download(fileName, csv),
    onError: (error) => toast(`Nothing was exported. ${error.message}`, 'danger'),
  });
  return (
    <Button
      variant="default"
      leftSection={<Download size={15} />}
      loading={isPending}
      onClick={() => mutate()}
    >
      Export CSV
    </Button>
  );
}
