import { Button, Group, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Check, Copy, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { addressPath, type Place } from '#core/address.ts';
import type { Format } from '#core/api/code.ts';
import { FORMAT_TITLES } from '#core/code-files.ts';
import type { Issue } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { groupBy } from '#core/machines/collections.ts';
import type { Schema } from '#core/schema/types.ts';
import { useGateway } from '#src/api/context.ts';
import { useKind } from '#src/api/queries.ts';
import { nameOfField } from '#src/components/form/nameOfField.ts';
import { download } from '#src/components/ui/download.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Segments } from '#src/components/ui/Segments.tsx';
import { useCopy } from '#src/components/ui/useCopy.ts';
import { CodeText } from './CodeText.tsx';
import { NoteList } from './NoteList.tsx';

export interface ExportProps {
  place: Place;
  /** Absent for a resource that does not exist yet. */
  id?: string;
  document: JsonObject;
}

export function ExportPanel({
  place,
  id,
  document,
  actions,
}: ExportProps & { actions?: ReactNode }): ReactNode {
  const gateway = useGateway();
  const path = `code/${addressPath({ ...place, id })}/export` as const;
  const exported = useQuery({
    queryKey: [path, document],
    queryFn: ({ signal }) => gateway.request('POST', path, { body: { draft: document }, signal }),
    // A draft may hold a secret that was just typed.
    gcTime: 0,
  });
  const schema = useKind(place).data?.schema ?? {};
  const [format, setFormat] = useState<Format>('yaml');
  const clipboard = useCopy();

  const files = exported.data?.items ?? [];
  const file = files.find((each) => each.format === format);
  if (!file)
    return exported.error ? <ErrorState error={exported.error} onRetry={exported.refetch} /> : <Loading />;

  return (
    <Stack gap={12}>
      <Group justify="space-between" gap={8}>
        <Segments
          label="Format"
          value={format}
          options={files.map((each) => ({ value: each.format, label: FORMAT_TITLES[each.format] }))}
          onChange={(chosen) => {
            clipboard.reset();
            setFormat(chosen);
          }}
        />
        <Group gap={8}>
          {actions}
          <Button
            variant="default"
            leftSection={clipboard.copied ? <Check size={14} /> : <Copy size={14} />}
            onClick={() => clipboard.copy(file.text)}
          >
            <span aria-live="polite">
              {clipboard.copied ? 'Copied' : clipboard.error ? 'Could not copy' : 'Copy'}
            </span>
          </Button>
          <Button
            variant="default"
            leftSection={<Download size={14} />}
            onClick={() => download(file.fileName, new Blob([file.text]))}
          >
            Download
          </Button>
        </Group>
      </Group>
      {file.notes.length > 0 && <FieldNotes notes={file.notes} schema={schema} />}
      <CodeText key={format} text={file.text} label={file.fileName} />
    </Stack>
  );
}

/** Each message once, after the names of all the fields that it applies to. */
function FieldNotes({ notes, schema }: { notes: Issue[]; schema: Schema }): ReactNode {
  const groups = groupBy(notes, ({ message }) => message);
  const fieldsOf = ({ message }: Issue): string | undefined =>
    groups
      .get(message)
      ?.map(({ path }) => nameOfField(schema, path))
      .join(', ');
  return <NoteList notes={[...groups.values()].map(([first]) => first)} place={fieldsOf} />;
}
