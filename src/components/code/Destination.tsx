import { Select, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { NO_PARENT, type Address, type Place } from '#core/address.ts';
import type { ImportedDefinition } from '#core/api/code.ts';
import { findKind } from '#src/api/estate.ts';
import { useConnections, useParents, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { useOpenImported } from '#src/components/editor/start.ts';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { opening } from './opening.ts';

interface Props {
  definition: ImportedDefinition;
  over?: Address;
}

/** Where a definition goes: a connection, a cluster or namespace, and a new or an existing resource. */
export function Destination({ definition, over }: Props): ReactNode {
  const { targets } = definition;
  const suggested = targets.find(
    ({ connection, kind }) => connection === over?.connection && kind === over.kind,
  );
  // Never a guess among several: each may be another cluster.
  const [target, setTarget] = useState(suggested ?? (targets.length === 1 ? targets[0] : undefined));
  return (
    <Section title="Where it goes">
      <Stack gap={14}>
        {targets.length > 1 && (
          <Select
            label="Connection"
            placeholder="Choose"
            searchable
            data={targets.map(({ connection }) => connection)}
            value={target?.connection ?? null}
            onChange={(id) => setTarget(targets.find(({ connection }) => connection === id))}
          />
        )}
        {target && (
          <ParentStep
            key={target.connection}
            {...target}
            definition={definition}
            over={target === suggested ? over : undefined}
          />
        )}
      </Stack>
    </Section>
  );
}

function ParentStep({ connection, kind, definition, over }: Props & Omit<Place, 'parent'>): ReactNode {
  const summary = findKind(useConnections().data?.items, { connection, kind });
  const parents = useParents({ connection, kind });
  const [picked, setPicked] = useState<string | null>(null);

  const offered = parents.data?.items ?? [];
  const named = offered.find(({ id }) => id === (over?.parent ?? definition.parent));
  const title = summary?.parentTitle;
  // Never a guess among several: the wrong cluster is the costliest mistake here.
  const parent =
    summary && !title
      ? NO_PARENT
      : (picked ?? named?.id ?? (offered.length === 1 ? offered[0]?.id : undefined));
  const differs = parents.isSuccess && definition.parent !== undefined && definition.parent !== parent;

  return (
    <>
      {title && (
        <Select
          label={title}
          description={
            differs &&
            `The file names ${definition.parent}${offered.some(({ id }) => id === definition.parent) ? '' : `, which ${connection} does not have`}.`
          }
          placeholder="Choose"
          searchable
          data={offered.map(({ id, name, cluster = name }) => ({
            value: id,
            label: cluster === name ? name : `${name} in ${cluster}`,
          }))}
          error={parents.error?.message}
          value={parent ?? null}
          onChange={setPicked}
        />
      )}
      {parent === undefined ? (
        <GuardedButton w="fit-content" denied="Choose where it goes first.">
          Open as a draft
        </GuardedButton>
      ) : (
        <ResourceStep
          key={parent}
          place={{ connection, kind, parent }}
          createDenied={summary?.createDenied}
          definition={definition}
          over={over?.parent === parent ? over : undefined}
        />
      )}
    </>
  );
}

/** No resource has an empty id. */
const NEW = '';

function ResourceStep({
  place,
  createDenied,
  definition,
  over,
}: Props & { place: Place; createDenied?: string }): ReactNode {
  const openImported = useOpenImported();
  const listed = useRead('resources', { ...place, limit: 200 });
  const [picked, setPicked] = useState<string | null>(null);

  const resources = listed.data?.items ?? [];
  const namesake =
    resources.find(({ id }) => id === definition.id) ??
    resources.find(({ name }) => name === definition.name);
  const id = picked ?? over?.id ?? namesake?.id ?? NEW;
  const denied = id === NEW ? createDenied : resources.find((resource) => resource.id === id)?.denied?.update;

  function open(): void {
    openImported(id === NEW ? links.create(place) : links.edit({ ...place, id }), opening(definition));
  }

  return (
    <>
      <Select
        label="Open as"
        description={
          id !== NEW &&
          'Fields that the file does not mention keep their values. Its lists and maps replace the current ones.'
        }
        searchable
        data={[
          { value: NEW, label: 'A new resource' },
          ...resources.map((each) => ({ value: each.id, label: `A change to ${each.name}` })),
        ]}
        value={id}
        onChange={setPicked}
      />
      <GuardedButton w="fit-content" denied={denied} loading={listed.isPending} onClick={open}>
        Open as a draft
      </GuardedButton>
    </>
  );
}
