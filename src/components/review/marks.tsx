import { useState, type ReactNode } from 'react';
import { alignWords } from './align.ts';
import classes from './Value.module.css';

/** The element that marks what only one side has. A comparison has no before and after, so it uses `mark`. */
export type Marker = 'del' | 'ins' | 'mark';

/** What a fold calls the parts that both sides have. */
export const wordForSame = (marker?: Marker): string => (marker === 'mark' ? 'equal' : 'unchanged');

interface WordsProps {
  text: string;
  other: string | undefined;
  marker: Marker;
  /** What to draw when the texts are not alike. */
  otherwise: ReactNode;
}

/** `text`, with the words that `other` lacks marked. */
export function MarkedWords({ text, other, marker: Mark, otherwise }: WordsProps): ReactNode {
  const stretches = other === undefined ? undefined : alignWords(text, other);
  return (
    stretches?.map((stretch, index) =>
      stretch.differs ? (
        <Mark key={index} className={classes.mark}>
          {stretch.text}
        </Mark>
      ) : (
        stretch.text
      ),
    ) ?? otherwise
  );
}

/** Stands for what is not drawn until it is asked for. */
export function Folded({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={classes.fold} aria-expanded={open} onClick={() => setOpen(!open)}>
        {label}
      </button>
      {open && children}
    </>
  );
}
