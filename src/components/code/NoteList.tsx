import type { ReactNode } from 'react';
import type { Note } from '#core/api/code.ts';
import type { Pointer } from '#core/pointer.ts';
import classes from './Code.module.css';

const MOST_SHOWN = 100;

/** Notes, each after where it applies: its line, or else its field. */
export function NoteList({
  notes,
  nameField,
}: {
  notes: Note[];
  nameField?: (path: Pointer) => string;
}): ReactNode {
  return (
    <ul className={classes.notes}>
      {notes.slice(0, MOST_SHOWN).map(({ line, path, message, severity }, index) => (
        <li key={index} data-tone={severity === 'error' ? 'danger' : 'warning'}>
          <strong>{line === undefined ? nameField?.(path) : `Line ${line}`}</strong> {message}
        </li>
      ))}
      {notes.length > MOST_SHOWN && <li>And {notes.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
