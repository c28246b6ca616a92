import { Select } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { addressPath } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { describePlace, describeUnread } from '#src/api/estate.ts';
import { useRead } from '#src/api/queries.ts';

interface Props {
  label: string;
  kind: string;
  chosen: Resource | undefined;
  /** The address path of a resource that is not offered: the other side. */
  except: string | undefined;
  onChoose: (path: string) => void;
}

const labelOf = (resource: Resource): string => `${resource.name} · ${describePlace(resource)}`;

/** One resource of a kind, from any connection. The gateway does the searching. */
export function ResourcePicker({ label, kind, chosen, except, onChoose }: Props): ReactNode {
  const [q, setQ] = useState('');
  const found = useRead('resources', { kind, search: q, limit: 50 }, { placeholderData: keepPreviousData });
  const labels = new Map(
    [...(found.data?.items ?? []), ...(chosen && !q ? [chosen] : [])].map((each) => [
      addressPath(each),
      labelOf(each),
    ]),
  );
  return (
    <Select
      label={label}
      placeholder="Choose a resource"
      flex="1 1 260px"
      searchable
      data={[...labels]
        .filter(([value]) => value !== except)
        .map(([value, text]) => ({ value, label: text }))}
      filter={({ options }) => options}
      nothingFoundMessage={
        found.error?.message ??
        ['No other resource of this kind matches.', found.data && describeUnread(found.data)]
          .filter(Boolean)
          .join(' ')
      }
      value={chosen ? addressPath(chosen) : null}
      onInput={({ currentTarget }) => setQ(currentTarget.value)}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onDropdownClose={() => setQ('')}
      onChange={(path) => path && onChoose(path)}
    />
  );
}
