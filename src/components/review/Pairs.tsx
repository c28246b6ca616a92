import { Fragment, type ReactNode } from 'react';
import type { Field } from '#core/form/field.ts';
import { formatCount } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import type { Pair } from './align.ts';
import { Folded } from './marks.tsx';
import classes from './Value.module.css';

/** The longest run of unchanged values, or of unchanged blocks, that stays in view beside a change. */
const MOST_UNCHANGED = { values: 6, blocks: 1 };
const SENTENCE_KEYS = ['key', 'operator', 'values'];

export const isNested = (value: Json | undefined): boolean => typeof value === 'object' && value !== null;

/** A requirement reads as a sentence, "Architecture is one of arm64", so these parts of it need no label. */
export const isInSentence = ({ key, parent }: Field): boolean =>
  parent?.parent?.ui.widget === 'requirements' && SENTENCE_KEYS.includes(key);

interface Props {
  pairs: Pair[];
  draw: (pair: Pair) => ReactNode;
  /** Given when there is a difference for the eye to find: what to call the parts that are folded. */
  fold?: string;
}

export function Items({ pairs, draw, fold }: Props): ReactNode {
  const blocks = pairs.some(({ before, after }) => isNested(after ?? before));
  const drawItems = (some: Pair[]): ReactNode =>
    some.map((pair, index) => (
      <div key={index} className={classes.item}>
        {draw(pair)}
        {pair.moved && <span className={classes.moved}> moved</span>}{' '}
      </div>
    ));
  return (
    <div className={classes.items} data-blocks={blocks}>
      {fold
        ? folding(pairs, MOST_UNCHANGED[blocks ? 'blocks' : 'values'], fold, drawItems)
        : drawItems(pairs)}
    </div>
  );
}

export function Members({ pairs, draw, fold }: Props): ReactNode {
  const drawMembers = (some: Pair[]): ReactNode =>
    some.map((pair) => (
      <div key={pair.field.key} className={classes.member} data-inline={isInSentence(pair.field)}>
        {!isInSentence(pair.field) && <span className="ff-dim">{pair.field.label} </span>}
        {draw(pair)}{' '}
      </div>
    ));
  return (
    <div className={classes.members}>
      {fold ? folding(pairs, MOST_UNCHANGED.values, fold, drawMembers) : drawMembers(pairs)}
    </div>
  );
}

/** Draws the pairs, with each run of more than `most` unchanged ones folded. */
function folding(pairs: Pair[], most: number, word: string, draw: (pairs: Pair[]) => ReactNode): ReactNode {
  const runs: { unchanged: boolean; pairs: Pair[] }[] = [];
  for (const pair of pairs) {
    const unchanged = !pair.differs && !pair.moved;
    if (runs.at(-1)?.unchanged !== unchanged) runs.push({ unchanged, pairs: [] });
    runs.at(-1)?.pairs.push(pair);
  }
  return runs.map((run, index) => (
    <Fragment key={index}>
      {run.unchanged && run.pairs.length > most ? (
        <Folded label={`${formatCount(run.pairs.length)} ${word}`}>{draw(run.pairs)}</Folded>
      ) : (
        draw(run.pairs)
      )}
    </Fragment>
  ));
}
