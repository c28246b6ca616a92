import { Button, Stack } from '@mantine/core';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { addressPath } from '#core/address.ts';
import type { Edit } from '#core/api/changes.ts';
import type { ListItem } from '#core/api/resources.ts';
import { counted } from '#core/form/words.ts';
import { unique } from '#core/machines/collections.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { BulkReview } from './BulkReview.tsx';
import { FieldFields } from './FieldFields.tsx';
import { LabelledSegments } from './LabelledSegments.tsx';
import { MachineFields } from './MachineFields.tsx';
import { ReplaceFields } from './ReplaceFields.tsx';
import type { NamedEdit, EditFields } from './namedEdit.ts';
import { useChoices } from './useChoices.ts';

const OPERATIONS: { value: Edit['op']; label: string }[] = [
  { value: 'allow', label: 'Allow' },
  { value: 'forbid', label: 'Forbid' },
  { value: 'replace', label: 'Replace' },
  { value: 'set', label: 'Set' },
  { value: 'unset', label: 'Unset' },
];

interface Props {
  resources: ListItem[];
  searched: string;
  unread: string | undefined;
  onClose: () => void;
}

/** The one value that a search found in all of these, if there is just one. */
function foundValue(resources: ListItem[], searched: string): string | undefined {
  const values = resources.flatMap(({ matches = [] }) => matches.map(({ value }) => value));
  const [only, another] = unique(values.filter((value) => typeof value === 'string'));
  return another === undefined && only?.toLowerCase().includes(searched.toLowerCase()) ? only : undefined;
}

/** States one edit for many resources, then reviews what it comes to in each. */
export function BulkEditDialog({ resources, searched, unread, onClose }: Props): ReactNode {
  const [first, ...rest] = resources;
  const found = foundValue(resources, searched);
  const [op, setOp] = useState<Edit['op']>(found === undefined ? 'allow' : 'replace');
  const [reviewed, setReviewed] = useState<NamedEdit>();
  const choices = useChoices();
  const fields = useRef<EditFields>(null);
  const reviewButton = useRef<HTMLButtonElement>(null);
  const reviewStep = useRef<HTMLDivElement>(null);
  const targets = useMemo(
    () => resources.map((each) => ({ ...each, address: addressPath(each) })),
    [resources],
  );
  if (!first) return null;

  // The focus was in the step that is being hidden, so it moves to the other.
  function show(next: NamedEdit | undefined): void {
    flushSync(() => setReviewed(next));
    (next ? reviewStep : reviewButton).current?.focus({ preventScroll: true });
  }
  async function toReview(): Promise<void> {
    const edit = await fields.current?.read();
    if (edit) show(edit);
  }
  const title = `Edit ${counted(resources.length, 'resource')}`;
  return (
    <Dialog
      size={reviewed ? 860 : 640}
      title={reviewed ? `Review: ${reviewed.words}` : title}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      {/* It stays mounted, so that Back finds what was typed. */}
      <form
        noValidate
        hidden={reviewed !== undefined}
        onSubmit={(event) => {
          event.preventDefault();
          void toReview();
        }}
      >
        <Stack>
          {unread && (
            <Notice tone="warning">{unread} Their resources may be missing from this selection.</Notice>
          )}
          <LabelledSegments label="Edit" value={op} options={OPERATIONS} onChange={setOp} />
          <div style={{ minHeight: 150 }}>
            {(op === 'allow' || op === 'forbid') && <MachineFields op={op} ref={fields} />}
            {op === 'replace' && <ReplaceFields suggested={found} ref={fields} />}
            {(op === 'set' || op === 'unset') && (
              <FieldFields op={op} resources={[first, ...rest]} ref={fields} />
            )}
          </div>
          <div className="ff-actions">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button ref={reviewButton} type="submit">
              Review changes
            </Button>
          </div>
        </Stack>
      </form>
      {reviewed && (
        <div ref={reviewStep} tabIndex={-1}>
          <BulkReview
            words={reviewed.words}
            targets={targets}
            contentFor={(kept) => ({ resources: kept, edits: [reviewed.edit] })}
            choices={choices}
            back={{ label: 'Back', go: () => show(undefined) }}
          />
        </div>
      )}
    </Dialog>
  );
}
