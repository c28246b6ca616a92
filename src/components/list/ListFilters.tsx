import { Button } from '@mantine/core';
import { ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { labelTexts } from '#core/labels.ts';
import { STATE_TITLES, STATES } from '#src/api/estate.ts';
import { useRead } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import { FilterBar, SearchFilter, SelectFilter, type FilterOption } from '#src/components/ui/Filters.tsx';
import classes from './List.module.css';
import { KindFilters, ParentFilter } from './ResourceFilters.tsx';
import type { ChangeView, ListView } from './useListView.ts';

const STATE_OPTIONS = STATES.map((value) => ({ value, label: STATE_TITLES[value] }));

const asOptions = (values: string[]): FilterOption[] => values.map((value) => ({ value, label: value }));

interface Props {
  view: ListView;
  onChange: ChangeView;
}

/** The clusters that the caller can see, and every label of theirs as `KEY=VALUE`. */
function useChoices(): { clusters: string[]; labels: string[] } {
  const clusters = useRead('clusters').data?.items ?? [];
  return {
    clusters: clusters.map(({ name }) => name),
    labels: [...new Set(clusters.flatMap(({ labels }) => labelTexts(labels)))].toSorted(),
  };
}

export function ListFilters(
  props: Props & { connections: ConnectionSummary[]; onClear?: () => void },
): ReactNode {
  const { view, onChange, connections, onClear } = props;
  // A panel's host chose what it lists; only the search within that is the user's.
  const { embedded } = useHostEvents();
  const [open, setOpen] = useState(false);
  const { cluster, connection, kind, parent, state, label } = view;
  const chosen = [cluster, connection, kind, parent, state, ...label].filter(Boolean).length;
  return (
    <div className={classes.filters} data-open={open || embedded}>
      <FilterBar onClear={onClear}>
        <SearchFilter
          label="Search resources"
          placeholder="Search names and values"
          value={view.q}
          onChange={(q) => onChange({ q })}
        />
        {!embedded && (
          <Button
            variant="default"
            className={classes.toggle}
            leftSection={<ListFilter size={14} />}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            Filters{chosen > 0 && ` (${chosen})`}
          </Button>
        )}
        <div className={classes.selects}>
          {!embedded && (
            <>
              <ClusterFilters view={view} onChange={onChange} />
              <KindFilters connections={connections} scope={view} onChange={onChange} />
              <ParentFilter connections={connections} scope={view} onChange={onChange} />
            </>
          )}
          <SelectFilter
            label="Status"
            any="Any status"
            options={STATE_OPTIONS}
            value={state}
            onChange={(next) => onChange({ state: next })}
          />
        </div>
      </FilterBar>
    </div>
  );
}

const keyOf = (label: string): string => label.split('=', 1).join('');

/** The cluster, each chosen label, and one more for as long as there is another key to choose. */
function ClusterFilters({ view, onChange }: Props): ReactNode {
  const { clusters, labels } = useChoices();
  const chosen = view.label;
  const offeredAt = (index: number): string[] =>
    labels.filter((label) => !chosen.some((other, at) => at !== index && keyOf(other) === keyOf(label)));
  return (
    <>
      <SelectFilter
        label="Cluster"
        any="All clusters"
        options={asOptions(clusters)}
        value={view.cluster}
        onChange={(cluster) => onChange({ cluster })}
      />
      {[...chosen, ...(offeredAt(chosen.length).length > 0 ? [''] : [])].map((value, index) => (
        <SelectFilter
          key={index}
          label={index === 0 ? 'Label' : `Label ${index + 1}`}
          any={index === 0 || value ? 'Any label' : 'And label…'}
          options={asOptions(offeredAt(index))}
          value={value}
          onChange={(next) => onChange({ label: chosen.toSpliced(index, 1, next) })}
        />
      ))}
    </>
  );
}

export function GroupChoice({ view, onChange }: Props): ReactNode {
  const keys = new Set(useChoices().labels.map(keyOf));
  return (
    <div>
      <SelectFilter
        label="Group by"
        any="No groups"
        options={[
          { value: 'cluster', label: 'By cluster' },
          ...[...keys].map((key) => ({ value: `label:${key}`, label: `By ${key}` })),
        ]}
        value={view.group}
        onChange={(group) => onChange({ group })}
      />
    </div>
  );
}
