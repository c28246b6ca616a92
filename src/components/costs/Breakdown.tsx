import { Group, NativeSelect, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CostBreakdown } from '#core/api/costs.ts';
import { own } from '#core/json.ts';
import { links } from '#src/app/links.ts';
import { Section } from '#src/components/ui/Section.tsx';
import { CurrencyColumns } from './CurrencyColumns.tsx';
import { GroupBars } from './GroupBars.tsx';
import { GroupTable } from './GroupTable.tsx';
import { Legend } from './Legend.tsx';
import { currenciesOf } from './words.ts';

const HEADINGS = { cluster: 'Cluster', provider: 'Provider', capacity: 'Spot or on-demand' };
const LABEL = 'label:';

const headingOf = (by: string): string => own(HEADINGS, by) ?? `Label ${by.slice(LABEL.length)}`;

interface Props {
  costs: CostBreakdown;
  by: string;
  /** `costs` is still that of the grouping before. */
  isBehind: boolean;
  onGroup: (by: string) => void;
}

export function Breakdown({ costs, by, isBehind, onGroup }: Props): ReactNode {
  const groupings = new Set([...Object.keys(HEADINGS), ...costs.labelKeys.map((key) => LABEL + key), by]);
  function linkTo(id: string): string | undefined {
    if (by === 'cluster') return links.cluster(id);
    return by.startsWith(LABEL) ? links.list({ label: [`${by.slice(LABEL.length)}=${id}`] }) : undefined;
  }
  const picker = (
    <NativeSelect
      aria-label="Group by"
      data={[...groupings].map((value) => ({
        value,
        label: `By ${headingOf(value).replace(/^./, (first) => first.toLowerCase())}`,
      }))}
      value={by}
      onChange={({ currentTarget }) => onGroup(currentTarget.value)}
    />
  );
  return (
    <Section title="Where it goes" aside={picker}>
      <Stack gap={12} aria-busy={isBehind} inert={isBehind} opacity={isBehind ? 0.5 : 1}>
        <CurrencyColumns subject="Chart" currencies={currenciesOf(costs.total.monthly)}>
          {(currency) => <GroupBars groups={costs.items} currency={currency} />}
        </CurrencyColumns>
        <Group justify="end">
          <Legend />
        </Group>
        <GroupTable costs={costs} heading={headingOf(by)} linkTo={linkTo} />
      </Stack>
    </Section>
  );
}
