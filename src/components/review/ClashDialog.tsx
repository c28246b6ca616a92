import { Button, Stack } from '@mantine/core';
import { useId, useState, type ReactNode } from 'react';
import type { Conflict } from '#core/api/writes.ts';
import type { ClashKind } from '#core/form/editing.ts';
import { fieldAt } from '#core/form/field.ts';
import { isSecretConflict } from '#core/form/replaced-secrets.ts';
import type { Schema } from '#core/schema/types.ts';
import { Dialog } from '#src/components/ui/Dialog.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { FieldName } from './ChangeList.tsx';
import { longText, Value } from './Value.tsx';
import classes from './Review.module.css';

type Side = 'theirs' | 'mine';

type Wording = Record<Side | 'base' | 'title' | 'kept', string>;

const WORDING: Record<ClashKind, Wording> = {
  colleague: {
    title: 'Someone else changed the same fields',
    kept: 'yours and theirs',
    base: 'Original',
    theirs: 'Theirs',
    mine: 'Mine',
  },
  'colleague-since-draft': {
    title: 'Someone changed the same fields since your draft',
    kept: 'yours and theirs',
    base: 'Original',
    theirs: 'Theirs',
    mine: 'My draft',
  },
  draft: {
    title: 'Your earlier draft changes the same fields',
    kept: 'in the draft and in the form',
    base: 'Original',
    theirs: 'Earlier draft',
    mine: 'In the form',
  },
  yaml: {
    title: 'Your YAML and the form change the same fields',
    kept: 'in the YAML and in the form',
    base: 'Before',
    theirs: 'In the form',
    mine: 'In the YAML',
  },
  unreadable: {
    title: 'This would replace text that you have not finished',
    kept: 'on both sides',
    base: 'Original',
    theirs: 'Incoming',
    mine: 'Mine, with its unfinished text',
  },
};

interface Props {
  kind: ClashKind;
  schema: Schema;
  conflicts: Conflict[];
  onClose: () => void;
  /** The conflicts in which their value was chosen. */
  onResolved: (theirs: Conflict[]) => void;
}

/** Fields that two sides changed differently. Nothing is chosen beforehand: each is a decision. */
export function ClashDialog({ kind, schema, conflicts, onClose, onResolved }: Props): ReactNode {
  const [chosen, setChosen] = useState(new Map<Conflict, Side>());
  const wording = WORDING[kind];
  return (
    <Dialog size={760} title={wording.title} onClose={onClose}>
      <p>
        Choose which value stays for each. All other changes, {wording.kept}, are kept. Nothing is saved until
        you review and apply.
      </p>
      {conflicts.map((conflict) => (
        <Clash
          key={conflict.path}
          wording={wording}
          schema={schema}
          conflict={conflict}
          chosen={chosen.get(conflict)}
          onChoose={(side) => setChosen(new Map(chosen).set(conflict, side))}
        />
      ))}
      <div className="ff-actions">
        <Button variant="default" onClick={onClose}>
          Keep editing
        </Button>
        <Button
          disabled={chosen.size < conflicts.length}
          onClick={() => onResolved(conflicts.filter((conflict) => chosen.get(conflict) === 'theirs'))}
        >
          Use these values
        </Button>
      </div>
    </Dialog>
  );
}

interface ClashProps {
  wording: Wording;
  schema: Schema;
  conflict: Conflict;
  chosen: Side | undefined;
  onChoose: (side: Side) => void;
}

function Clash({ wording, schema, conflict, chosen, onChoose }: ClashProps): ReactNode {
  const id = useId();
  const field = fieldAt(schema, conflict.path);
  const show = (side: Side | 'base'): ReactNode => {
    const value = conflict[side];
    const text = longText(field, value);
    return (
      <div>
        {text === undefined ? <Value field={field} value={value} /> : <pre className="ff-code">{text}</pre>}
      </div>
    );
  };
  const option = (side: Side, name: string, content = show(side)): ReactNode => (
    <label className={classes.side}>
      <span className="ff-caps">
        <input type="radio" name={id} checked={chosen === side} onChange={() => onChoose(side)} />
        {name}
      </span>
      {content}
    </label>
  );
  return (
    <Stack role="radiogroup" aria-labelledby={id} gap={8} fz="sm">
      <div id={id}>
        <FieldName schema={schema} path={conflict.path} />
      </div>
      {isSecretConflict(conflict) && field.schema.writeOnly ? (
        <div className={classes.sides}>
          {option('theirs', 'Keep theirs', <TheirSecret hidden={conflict.hidden} />)}
          {option(
            'mine',
            'Use mine',
            <p>{conflict.mine === null ? 'Clear it.' : 'Replace it with the one that I typed.'}</p>,
          )}
        </div>
      ) : (
        <div className={classes.sides}>
          <div className={classes.side}>
            <span className="ff-caps">{wording.base}</span>
            {show('base')}
          </div>
          {option('theirs', wording.theirs)}
          {option('mine', wording.mine)}
        </div>
      )}
    </Stack>
  );
}

function TheirSecret({ hidden }: Pick<Conflict, 'hidden'>): ReactNode {
  return (
    <p>
      Changed by {hidden?.actor ?? 'someone else'}{' '}
      {hidden ? <RelativeTime at={hidden.at} /> : 'after you opened the editor'}. What I entered is dropped.
    </p>
  );
}
