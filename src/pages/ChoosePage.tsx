import { Button, Stack } from '@mantine/core';
import { ChevronRight, Server } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { findKind, type KindOfConnection } from '#src/api/estate.ts';
import { useConnections, useParents } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { FilterBar, SearchFilter } from '#src/components/ui/Filters.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import classes from './ChoosePage.module.css';

/** More parents than this get a search box. */
const FEW_PARENTS = 12;

/** The way to a new resource: its kind, then its cluster or namespace. */
export function ChoosePage(): ReactNode {
  const [chosen] = useSearchState(['connection', 'kind']);
  const connections = useConnections();
  if (!connections.data) {
    return connections.error ? (
      <ErrorState page error={connections.error} onRetry={connections.refetch} />
    ) : (
      <Loading page />
    );
  }

  const offering = connections.data.items
    .filter(({ id }) => !chosen.connection || id === chosen.connection)
    .map((each) => ({ ...each, kinds: each.kinds.filter(({ id }) => !chosen.kind || id === chosen.kind) }))
    .filter(({ kinds }) => kinds.length > 0);
  const [only] = offering.length === 1 ? offering : [];
  const kind = findKind(offering, chosen);
  if (only && kind?.parentTitle && !kind.createDenied) {
    return <ChooseParent connection={only.id} kind={kind} parentTitle={kind.parentTitle} />;
  }

  return (
    <>
      <PageHeader
        title="New resource"
        description="Choose what to define. Nothing is created until you have reviewed it."
      />
      <Stack gap={32}>
        {offering.map((connection) => (
          <Kinds key={connection.id} {...connection} />
        ))}
        {offering.length === 0 && (
          <EmptyState title="Nothing can be created here">
            No connection within your access offers this.
          </EmptyState>
        )}
      </Stack>
    </>
  );
}

function Kinds({ id: connection, providerTitle, kinds }: ConnectionSummary): ReactNode {
  return (
    <Section
      title={
        providerTitle.replaceAll(' ', '').toLowerCase() === connection
          ? providerTitle
          : `${providerTitle} · ${connection}`
      }
    >
      <ul className={classes.choices}>
        {kinds.map(({ id: kind, title, description, parentTitle, createDenied }) => (
          <Choice
            key={kind}
            title={title}
            text={createDenied ?? description}
            to={
              createDenied
                ? undefined
                : parentTitle
                  ? links.choose({ connection, kind })
                  : links.create({ connection, kind, parent: NO_PARENT })
            }
          />
        ))}
      </ul>
    </Section>
  );
}

function ChooseParent(props: { connection: string; kind: KindOfConnection; parentTitle: string }): ReactNode {
  const place = { connection: props.connection, kind: props.kind.id };
  const noun = props.parentTitle.replace(/^[A-Z](?=[a-z]+$)/, (letter) => letter.toLowerCase());
  const parents = useParents(place);
  const [search, setSearch] = useState('');
  const all = parents.data?.items ?? [];
  const shown = all.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(search.toLowerCase()));

  return (
    <>
      <PageHeader
        eyebrow={`New ${props.kind.title}`}
        title={`Choose the ${noun}`}
        description={props.kind.description}
        actions={
          <Button component={Link} to={links.choose()} variant="default">
            Choose another kind
          </Button>
        }
      />
      <Stack gap={12}>
        {all.length > FEW_PARENTS && (
          <FilterBar>
            <SearchFilter label="Search by name" value={search} onChange={setSearch} />
          </FilterBar>
        )}
        {parents.isPending && <Loading rows={2} />}
        {parents.error && <ErrorState error={parents.error} onRetry={parents.refetch} />}
        {parents.isSuccess && shown.length === 0 && (
          <EmptyState icon={Server} title={`No ${noun} found`}>
            {all.length === 0 &&
              `Create one at the provider first, or check what ${props.connection} may read.`}
          </EmptyState>
        )}
        <ul className={classes.choices}>
          {shown.map(({ id, name, detail }) => (
            <Choice key={id} title={name} text={detail} to={links.create({ ...place, parent: id })} />
          ))}
        </ul>
      </Stack>
    </>
  );
}

function Choice({ title, text, to }: { title: string; text?: string; to: string | undefined }): ReactNode {
  return (
    <li className={classes.choice} data-unavailable={to ? undefined : true}>
      <div>
        {to ? <Link to={to}>{title}</Link> : <span>{title}</span>}
        {text && <p>{text}</p>}
      </div>
      {to && <ChevronRight size={16} />}
    </li>
  );
}
