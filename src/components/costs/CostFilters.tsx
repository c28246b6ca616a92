import type { ReactNode } from 'react';
import { labelTexts } from '#core/labels.ts';
import { useClusters } from '#src/api/clusters.ts';
import { useConnections } from '#src/api/queries.ts';
import { FilterBar, SelectFilter, type FilterOption } from '#src/components/ui/Filters.tsx';

export type CostFilter = Partial<Record<'cluster' | 'label' | 'provider', string>>;

const optionsOf = (values: string[]): FilterOption[] =>
  values.toSorted().map((value) => ({ value, label: value }));

export function CostFilters({
  filter,
  onChange,
}: {
  filter: CostFilter;
  onChange: (changes: CostFilter) => void;
}): ReactNode {
  const clusters = useClusters().data?.items ?? [];
  const connections = useConnections().data?.items ?? [];
  const labels = clusters.flatMap((cluster) => labelTexts(cluster.labels));
  const providers = connections.map(({ provider, providerTitle }) => ({
    value: provider,
    label: providerTitle,
  }));
  const bind = (key: keyof CostFilter) => ({
    value: filter[key],
    onChange: (value: string) => onChange({ [key]: value }),
  });
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <FilterBar onClear={isFiltered ? () => onChange({ cluster: '', label: '', provider: '' }) : undefined}>
      <SelectFilter
        label="Cluster"
        any="All clusters"
        options={optionsOf(clusters.map(({ name }) => name))}
        {...bind('cluster')}
      />
      {(labels.length > 0 || filter.label) && (
        <SelectFilter label="Label" any="Any label" options={optionsOf(labels)} {...bind('label')} />
      )}
      <SelectFilter label="Provider" any="All providers" options={providers} {...bind('provider')} />
    </FilterBar>
  );
}
