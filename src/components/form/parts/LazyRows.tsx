import { use, type ReactNode } from 'react';
import type { Field } from '#core/form/field.ts';
import { weightOf } from '#core/form/weight.ts';
import { HEIGHT_PER_INPUT } from '../FieldList.tsx';
import { LazyMount, MountingContext } from './LazyMount.tsx';

/** Rows beyond this many mount as they come into view. */
const EAGER_ROWS = 12;
/** More rows than this make a long form of a short one. */
const MANY_ROWS = 60;

export interface LazyRow {
  id: number;
  field: Field;
  /** It was just added, and is about to take the focus. */
  isNew?: boolean;
  content: ReactNode;
}

/** The items of a list or the entries of a map. */
export function LazyRows({ rows }: { rows: LazyRow[] }): ReactNode {
  const mounting = use(MountingContext);
  return (
    <MountingContext value={rows.length > MANY_ROWS ? 'in-view' : mounting}>
      {rows.map(({ id, field, isNew, content }, index) => (
        <LazyMount
          key={id}
          paths={[field.path]}
          height={weightOf(field) * HEIGHT_PER_INPUT}
          eager={index < EAGER_ROWS || isNew}
        >
          {content}
        </LazyMount>
      ))}
    </MountingContext>
  );
}
