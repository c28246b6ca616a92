import { Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { NO_PARENT } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { groupBy } from '#core/machines/collections.ts';
import { createDenial } from '#src/api/estate.ts';
import { links } from '#src/app/links.ts';
import { someNames } from '#src/components/overview/gaps.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { FilterBar, SearchFilter } from '#src/components/ui/Filters.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Choice, Choices } from './Choices.tsx';

interface Props {
  connections: ConnectionSummary[];
  /** The connection that the choice is held to. */
  within: string | undefined;
}

/** Each kind once, however many connections offer it. */
export function ChooseKind({ connections, within }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const words = search.toLowerCase().split(/\s+/);
  const offers = connections.flatMap(({ id: connection, providerTitle, kinds }) =>
    kinds.map((kind) => ({ ...kind, connection, providerTitle })),
  );
  const found = offers.filter(({ id, title, description, providerTitle }) =>
    words.every((word) => `${providerTitle} ${title} ${id} ${description}`.toLowerCase().includes(word)),
  );
  const unread = connections.filter(({ health, kinds }) => health.state !== 'ok' && kinds.length === 0);

  function choiceOf(same: typeof offers): ReactNode {
    const [first] = same;
    if (!first) return null;
    const { id: kind, connection, title, description, parentTitle } = first;
    const to =
      same.length === 1 && !parentTitle
        ? links.create({ connection, kind, parent: NO_PARENT })
        : links.choose({ connection: within, kind });
    return <Choice key={kind} title={title} text={description} to={to} denied={createDenial(same)} />;
  }

  return (
    <>
      <PageHeader
        title="New resource"
        description="Choose what to define, and then where. Nothing is created until you have reviewed it."
      />
      <Stack gap={24}>
        {offers.length > 0 && (
          <FilterBar>
            <SearchFilter label="Search kinds" value={search} onChange={setSearch} />
          </FilterBar>
        )}
        {unread.length > 0 && (
          <Notice tone="warning">
            The kinds of {someNames(unread.map(({ id }) => id))} have not been read.
          </Notice>
        )}
        {[...groupBy(found, ({ providerTitle }) => providerTitle)].map(([provider, own]) => (
          <Section key={provider} title={provider}>
            <Choices>{[...groupBy(own, ({ id }) => id).values()].map(choiceOf)}</Choices>
          </Section>
        ))}
        {offers.length > 0 && found.length === 0 && <EmptyState title="No kind found" />}
        {offers.length === 0 && (
          <EmptyState title="Nothing can be created here">
            No connection within your access offers this.
          </EmptyState>
        )}
      </Stack>
    </>
  );
}
