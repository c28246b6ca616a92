import type { ReactNode } from 'react';
import type { Note } from '#core/api/code.ts';
import classes from './Code.module.css';

const MOST_SHOWN = 100;

interface Props {
  notes: Note[];
  /** Where a note applies: its line, or its field. */
  place: (note: Note) => ReactNode;
}

export function NoteList({ notes, place }: Props): ReactNode {
  return (
    <ul className={classes.notes}>
      {notes.slice(0, MOST_SHOWN).map((note, index) => (
        <li key={index} data-tone={note.severity === 'error' ? 'danger' : 'warning'}>
          <strong>{place(note)}</strong> {note.message}
        </li>
      ))}
      {notes.length > MOST_SHOWN && <li>And {notes.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
