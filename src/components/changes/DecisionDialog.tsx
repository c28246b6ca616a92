import { Button, Textarea } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';

const LONGEST_REMARK = 2000;

interface Props {
  /** Also the name of its button. */
  title: string;
  effect: string;
  label: string;
  required?: boolean;
  danger?: boolean;
  pending: boolean;
  error: unknown;
  onConfirm: (remark: string | undefined) => void;
  onClose: () => void;
}

/** Asks why, before a change is approved or rejected. */
export function DecisionDialog(props: Props): ReactNode {
  const { title, effect, label, required, danger, pending, error, onConfirm, onClose } = props;
  const [text, setText] = useState('');
  const remark = text.trim() || undefined;
  return (
    <Dialog size={480} title={title} closeOnClickOutside={false} onClose={onClose}>
      <p>{effect}</p>
      <Textarea
        label={label}
        placeholder={required ? undefined : 'Optional'}
        aria-required={required}
        rows={3}
        maxLength={LONGEST_REMARK}
        data-autofocus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <ErrorNotice error={error} />
      <div className="ff-actions">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          color={danger ? 'red' : undefined}
          loading={pending}
          disabled={required && remark === undefined}
          onClick={() => onConfirm(remark)}
        >
          {title}
        </Button>
      </div>
    </Dialog>
  );
}
