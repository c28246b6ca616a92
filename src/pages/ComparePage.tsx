import { Group, Stack } from '@mantine/core';
import { Columns2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { addressPath, type Address } from '#core/address.ts';
import { useKind, useResource } from '#src/api/queries.ts';
import { parseAddress } from '#src/app/address.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { Comparison } from '#src/components/compare/Comparison.tsx';
import { ResourcePicker } from '#src/components/compare/ResourcePicker.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';

export function ComparePage(): ReactNode {
  const [paths, setPaths] = useSearchState(['left', 'right']);
  const left = parseAddress(paths.left ?? '');
  if (!left) {
    return (
      <EmptyState page icon={Columns2} title="Nothing to compare">
        Choose Compare in the menu of any resource.
      </EmptyState>
    );
  }
  return <Compare left={left} right={parseAddress(paths.right ?? '')} onChoose={setPaths} />;
}

interface Props {
  left: Address;
  right: Address | undefined;
  onChoose: (paths: { left?: string; right?: string }) => void;
}

function Compare({ left, right, onChoose }: Props): ReactNode {
  const kind = useKind(left);
  const first = useResource(left);
  const second = useResource(right ?? left);
  const failed = [kind, first, second].find(({ data, error }) => error && !data);

  function body(): ReactNode {
    if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
    if (right?.kind !== left.kind) {
      return (
        <EmptyState icon={Columns2} title="Choose a second resource of this kind">
          Staging against production, for example. It may be in another cluster or connection.
        </EmptyState>
      );
    }
    if (!kind.data || !first.data || !second.data) return <Loading />;
    return <Comparison schema={kind.data.schema} left={first.data} right={second.data} />;
  }

  return (
    <>
      <PageHeader eyebrow={kind.data?.pluralTitle ?? left.kind} title="Compare" />
      <Stack gap={28}>
        <Group gap={12}>
          <ResourcePicker
            label="Compare"
            kind={left.kind}
            chosen={first.data}
            except={right && addressPath(right)}
            onChoose={(path) => onChoose({ left: path })}
          />
          <ResourcePicker
            label="With"
            kind={left.kind}
            chosen={right && second.data}
            except={addressPath(left)}
            onChoose={(path) => onChoose({ right: path })}
          />
        </Group>
        {body()}
      </Stack>
    </>
  );
}
