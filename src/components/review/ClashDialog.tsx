import { Button } from '@mantine/core';
import { useId, useState, type ReactNode } from 'react';
import type { Conflict } from '#core/api/writes.ts';
import { fieldAt } from '#core/form/field.ts';
import type { Schema } from '#core/schema/types.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { FieldName } from './ChangeList.tsx';
import { longText, Value } from './Value.tsx';
import classes from './Review.module.css';

type Side = 'theirs' | 'mine';

interface Props {
  schema: Schema;
  conflicts: Conflict[];
  onClose: () => void;
  /** The conflicts in which their value was chosen. */
  onSettled: (yielded: Conflict[]) => void;
}

/** Fields that two people changed differently. Nothing is chosen beforehand: each is a decision. */
export function ClashDialog({ schema, conflicts, onClose, onSettled }: Props): ReactNode {
  const [chosen, setChosen] = useState(new Map<Conflict, Side>());
  return (
    <Dialog size={760} title="Someone else changed the same fields" onClose={onClose}>
      <div className={classes.stack}>
        <p>
          Choose which value stays for each. All other changes, yours and theirs, are kept. Nothing is saved
          until you review again.
        </p>
        {conflicts.map((conflict) => (
          <Clash
            key={conflict.path}
            schema={schema}
            conflict={conflict}
            chosen={chosen.get(conflict)}
            onChoose={(side) => setChosen(new Map(chosen).set(conflict, side))}
          />
        ))}
        <div className={classes.buttons}>
          <Button variant="default" onClick={onClose}>
            Keep editing
          </Button>
          <Button
            disabled={chosen.size < conflicts.length}
            onClick={() => onSettled(conflicts.filter((conflict) => chosen.get(conflict) === 'theirs'))}
          >
            Use these values
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

interface ClashProps {
  schema: Schema;
  conflict: Conflict;
  chosen: Side | undefined;
  onChoose: (side: Side) => void;
}

function Clash({ schema, conflict, chosen, onChoose }: ClashProps): ReactNode {
  const id = useId();
  const field = fieldAt(schema, conflict.path);
  const show = (side: Side | 'base'): ReactNode => {
    const value = conflict[side];
    const text = longText(field, value);
    return (
      <div>
        {text === undefined ? (
          <Value field={field} value={value} />
        ) : (
          <pre className={classes.request}>{text}</pre>
        )}
      </div>
    );
  };
  const option = (side: Side, name: string): ReactNode => (
    <label className={classes.side}>
      <span className="ff-caps">
        <input type="radio" name={id} checked={chosen === side} onChange={() => onChoose(side)} />
        {name}
      </span>
      {show(side)}
    </label>
  );
  return (
    <div role="radiogroup" aria-labelledby={id} className={classes.clash}>
      <div id={id}>
        <FieldName schema={schema} path={conflict.path} />
      </div>
      <div className={classes.sides}>
        <div className={classes.side}>
          <span className="ff-caps">Original</span>
          {show('base')}
        </div>
        {option('theirs', 'Theirs')}
        {option('mine', 'Mine')}
      </div>
    </div>
  );
}
