import { Radio } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Address } from '#core/address.ts';
import type { ImportedDefinition, ImportResult } from '#core/api/code.ts';
import { FORMAT_TITLES } from '#core/code-files.ts';
import { formatCount } from '#core/form/words.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { Destination } from './Destination.tsx';
import classes from './Import.module.css';
import { LineLink, spotName, type Spot } from './LineLink.tsx';
import { NoteList } from './NoteList.tsx';

interface Props {
  result: ImportResult;
  /** The resource that the user came from, to lay the file over. */
  over?: Address;
  onShowLine: (spot: Spot) => void;
}

export function Findings({ result: { items, notes }, over, onShowLine }: Props): ReactNode {
  const [index, setIndex] = useState(() => {
    const fitting = items.findIndex(({ targets }) => targets.some(({ kind }) => !over || kind === over.kind));
    return Math.max(fitting, 0);
  });
  const chosen = items[index];
  if (!chosen) return null;
  const allNotes = [...notes, ...chosen.notes.map((note) => ({ ...note, file: chosen.file }))].toSorted(
    (a, b) =>
      Number(!a.file) - Number(!b.file) ||
      (a.file ?? '').localeCompare(b.file ?? '') ||
      (a.line ?? 0) - (b.line ?? 0),
  );

  return (
    <>
      <Section title={items.length === 1 ? 'Found' : `Choose one of ${formatCount(items.length)}`}>
        <Radio.Group
          aria-label="Definition"
          value={String(index)}
          onChange={(value) => setIndex(Number(value))}
        >
          <div className={classes.definitions}>
            {items.map((item, place) => (
              <Radio key={place} value={String(place)} label={item.name} description={describe(item)} />
            ))}
          </div>
        </Radio.Group>
      </Section>
      {chosen.targets.length === 0 ? (
        <Notice tone="warning" title="Nowhere to open it">
          No connection within your access has the kind {chosen.kindTitle}.
        </Notice>
      ) : (
        <Destination key={index} definition={chosen} over={over} />
      )}
      {allNotes.length > 0 && (
        <Section title="To check">
          <NoteList
            notes={allNotes}
            place={({ file, line }) => <LineLink file={file} line={line} onShow={onShowLine} />}
          />
        </Section>
      )}
    </>
  );
}

const describe = ({ kindTitle, format, file, line }: ImportedDefinition): string =>
  `${kindTitle} · ${FORMAT_TITLES[format]}, ${file === undefined ? `line ${line}` : spotName({ file, line })}`;
