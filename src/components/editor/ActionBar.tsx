import { Button, Group } from '@mantine/core';
import { CircleAlert, Code, Download, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { counted } from '#core/form/words.ts';
import { isError } from '#core/issue.ts';
import { RowButton } from '#src/components/form/parts/RowButtons.tsx';
import { useDocumentForm, useFormPart, useSetting } from '#src/components/form/state/context.ts';
import classes from './Editor.module.css';

interface Props {
  cancelTo: string;
  alert: ReactNode;
  /** A row of its own, above the buttons. */
  policies: ReactNode;
  yamlOpen: boolean;
  onToggleYaml: () => void;
  onExport: () => void;
  onReview: () => void;
}

export function ActionBar({
  cancelTo,
  alert,
  policies,
  yamlOpen,
  onToggleYaml,
  onExport,
  onReview,
}: Props): ReactNode {
  return (
    <div className={classes.bar}>
      {policies}
      <History />
      <Tally>{alert}</Tally>
      <div className={classes.barButtons}>
        <Button
          variant={yamlOpen ? 'light' : 'subtle'}
          leftSection={<Code size={15} />}
          aria-pressed={yamlOpen}
          onClick={onToggleYaml}
        >
          YAML
        </Button>
        <Button variant="subtle" leftSection={<Download size={15} />} onClick={onExport}>
          Export
        </Button>
      </div>
      <div className={classes.barButtons}>
        <Button component={Link} to={cancelTo} variant="default">
          Cancel
        </Button>
        <Button onClick={onReview}>Review changes</Button>
      </div>
    </div>
  );
}

function History(): ReactNode {
  const form = useDocumentForm();
  const canUndo = useFormPart(({ timeline }) => timeline.past.length > 0);
  const canRedo = useFormPart(({ timeline }) => timeline.future.length > 0);
  return (
    <Group gap={0} wrap="nowrap">
      <RowButton icon={Undo2} name="Undo" disabled={!canUndo} onClick={() => form.undo()} />
      <RowButton icon={Redo2} name="Redo" disabled={!canRedo} onClick={() => form.redo()} />
    </Group>
  );
}

function Tally({ children }: { children: ReactNode }): ReactNode {
  const form = useDocumentForm();
  const changes = useFormPart(({ dirty }) => dirty.length);
  const errors = useSetting(({ issues }) => issues.filter(isError).length);

  /** Each press goes on to the next one. */
  function showNextError(): void {
    const paths = [...new Set(form.state.issues.filter(isError).map(({ path }) => path))];
    form.reveal(
      paths[(paths.findIndex((path) => path === form.state.target?.path) + 1) % paths.length] ?? '',
    );
  }

  return (
    <p className={classes.tally} aria-live="polite">
      <span data-changed={changes > 0}>
        {changes === 0 ? 'Nothing edited yet' : counted(changes, 'unsaved change')}
      </span>
      {errors > 0 && (
        <button type="button" className="ff-text-button" data-tone="danger" onClick={showNextError}>
          <CircleAlert size={14} />
          {counted(errors, 'problem')}
        </button>
      )}
      {children}
    </p>
  );
}
