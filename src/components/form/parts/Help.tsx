import { useState, type ReactNode } from 'react';
import type { Field } from '#core/form/field.ts';
import classes from './Frame.module.css';

const SHORT = 220;

/** A field's description. A long one, as CRDs have, opens on its first sentence. */
export function Help({ field }: { field: Field }): ReactNode {
  const [open, setOpen] = useState(false);
  const text = field.known
    ? field.schema.description
    : 'The schema does not know this field. It is kept unless you change it.';
  const docs = field.ui.docs?.startsWith('https://') ? field.ui.docs : undefined;
  if (!text) return null;

  const opening =
    text.length <= SHORT ? text : (/^.{20,200}?[.!?](?=\s)/s.exec(text)?.[0] ?? `${text.slice(0, 160)}…`);
  return (
    <p className={classes.help} data-open={open}>
      {open ? text : opening}{' '}
      {opening !== text && (
        <button type="button" className="ff-text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Less' : 'More'}
        </button>
      )}{' '}
      {docs && (
        <a href={docs} target="_blank" rel="noreferrer" className="ff-link">
          Provider’s docs
        </a>
      )}
    </p>
  );
}
