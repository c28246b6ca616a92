import { Drawer, Stack, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { Place } from '#core/address.ts';
import type { MachineItem, MachineReport } from '#core/api/machines.ts';
import { counted } from '#core/form/words.ts';
import type { JsonObject } from '#core/json.ts';
import { DialogTitle } from '#src/components/ui/DialogTitle.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { useDialogFocus } from '#src/components/ui/useDialogFocus.ts';
import classes from './Drawer.module.css';
import { MachineTable } from './MachineTable.tsx';
import { PricePlots } from './PricePlots.tsx';
import { useAllMachines } from './queries.ts';
import { Sources } from './Sources.tsx';

interface Props {
  place: Place;
  draft: JsonObject;
  report: MachineReport;
  onClose: () => void;
}

export function MachineDrawer({ place, draft, report, onClose }: Props): ReactNode {
  const { data: items, error, refetch } = useAllMachines(place, draft);
  const focus = useDialogFocus();
  return (
    <Drawer
      opened
      position="right"
      size={1120}
      title={<DialogTitle>{counted(report.total, 'matching type')}</DialogTitle>}
      onClose={onClose}
    >
      <span ref={focus} hidden />
      {items && <Browser items={items} report={report} />}
      {!items && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
    </Drawer>
  );
}

function holdsAll(item: MachineItem, words: string[]): boolean {
  const { type, cloud, architecture, accelerator, gpus, regions, unconfirmedRegions } = item;
  const facts = [
    type,
    cloud,
    architecture,
    accelerator,
    gpus ? 'gpu' : '',
    ...regions,
    ...unconfirmedRegions,
  ];
  const text = facts.join(' ').toLowerCase();
  return words.every((word) => text.includes(word));
}

function Browser({ items, report }: { items: MachineItem[]; report: MachineReport }): ReactNode {
  const [search, setSearch] = useState('');
  const deferred = useDeferredValue(search);
  const found = useMemo(() => {
    const words = deferred.toLowerCase().split(/\s+/);
    return items.filter((item) => holdsAll(item, words));
  }, [items, deferred]);
  return (
    <Stack gap={10} pt={4}>
      <PricePlots items={found}>
        <TextInput
          type="search"
          aria-label="Find a type"
          placeholder="Find a type, region or GPU"
          leftSection={<Search size={15} />}
          value={search}
          onChange={({ currentTarget }) => setSearch(currentTarget.value)}
          className={classes.search}
        />
      </PricePlots>
      <Sources sources={report.sources} />
      <MachineTable items={found} />
    </Stack>
  );
}
