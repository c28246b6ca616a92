import { Stack } from '@mantine/core';
import { FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { addressPath } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { labelsAlong } from '#core/form/field.ts';
import { counted, describeValue } from '#core/form/words.ts';
import type { Pointer } from '#core/pointer.ts';
import { schemaAt } from '#core/schema/resolve.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinWords } from '#core/validation/wording.ts';
import { useRead } from '#src/api/queries.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { OpenRequests } from './OpenRequests.tsx';
import { FileLink, PlaceLink } from './PlaceLink.tsx';

const REFRESH_INTERVAL = 60_000;
const MOST_SHOWN = 8;

/** The file that owns a resource, and where the live values differ from it. Key it by the resource's version. */
export function Source({ resource, schema }: { resource: Resource; schema: Schema }): ReactNode {
  const { data, error } = useRead(`resources/${addressPath(resource)}/source`, undefined, {
    refetchInterval: REFRESH_INTERVAL,
    refetchOnMount: 'always',
  });
  if (!data)
    return error && <p className="ff-dim">Its file in Git could not be looked for. {error.message}</p>;
  const { tool, place, obstacle, drift, notCompared = [] } = data;
  if (tool === undefined) return null;
  const labelOf = (path: Pointer): string => labelsAlong(schema, path).at(-1) ?? path;
  const uncompared =
    notCompared.length > 0 && `Not compared: ${joinWords(notCompared.map(labelOf), 'and', 4)}.`;

  return (
    <Stack component="section" gap={10} aria-label="Source in Git">
      <div className="ff-line">
        <FileCode size={15} className="ff-dim" />
        <p>
          {place && (
            <>
              {drift ? 'Defined at' : 'From'} <PlaceLink place={place} />.{' '}
            </>
          )}
          <span className="ff-dim">
            {obstacle} {drift?.length === 0 && 'What it sets is live.'} {uncompared}
          </span>
        </p>
      </div>
      <OpenRequests resource={resource} />
      {drift && drift.length > 0 && (
        <Notice
          tone="warning"
          title={`${counted(drift.length, 'live value')} ${drift.length === 1 ? 'differs' : 'differ'} from Git`}
        >
          <ul className="ff-bullets">
            {drift.slice(0, MOST_SHOWN).map(({ path, inGit, live, place: at }) => (
              <li key={path}>
                {labelOf(path)} is <b>{describeValue(schemaAt(schema, path), live)}</b>, and{' '}
                <b>{describeValue(schemaAt(schema, path), inGit)}</b> in <FileLink place={at} />
              </li>
            ))}
            {drift.length > MOST_SHOWN && <li>and {counted(drift.length - MOST_SHOWN, 'other')}</li>}
          </ul>
        </Notice>
      )}
    </Stack>
  );
}
