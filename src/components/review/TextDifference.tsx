import { diffLines, type Change } from 'diff';
import { Fragment, type ReactNode } from 'react';
import { counted } from '#core/form/words.ts';
import { MOST_EDITS } from './align.ts';
import { Folded, MarkedWords, wordForSame, type Marker } from './marks.tsx';
import classes from './Value.module.css';

/** Unchanged lines that stay in view on each side of a change. */
const CONTEXT = 2;
/** In a longer run of changed lines, words are not compared. */
const MOST_REWORDED = 20;
const SIGNS: Record<Marker, string> = { del: '- ', ins: '+ ', mark: '≠ ' };

type Run = Pick<Change, 'value' | 'added' | 'removed'>;

const linesOf = (run: Run): string[] => run.value.replace(/\n$/, '').split('\n');
const signed = (lines: string[], sign: string): string => lines.map((line) => sign + line).join('\n');

interface Props {
  before: string;
  after: string;
  /** Draws `after` alone, with its own lines marked by this. */
  only?: Marker;
}

/** Two texts line by line. Changed words are marked, and what is far from any change is folded. */
export function TextDifference({ before, after, only }: Props): ReactNode {
  const runs: Run[] =
    diffLines(before, after, { maxEditLength: MOST_EDITS }) ??
    [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ].filter(({ value }) => value !== '');
  return (
    <pre className={classes.lines}>
      {runs.map((run, index) => {
        const [previous, next] = [runs[index - 1], runs[index + 1]];
        if (run.added) {
          const rival = previous?.removed ? previous : undefined;
          return <Changed key={index} run={run} rival={rival} marker={only ?? 'ins'} />;
        }
        if (run.removed)
          return (
            !only && <Changed key={index} run={run} rival={next?.added ? next : undefined} marker="del" />
          );
        return (
          <Unchanged
            key={index}
            run={run}
            head={previous ? CONTEXT : 0}
            tail={next ? CONTEXT : 0}
            word={wordForSame(only)}
          />
        );
      })}
    </pre>
  );
}

function Changed({ run, rival, marker: Mark }: { run: Run; rival?: Run; marker: Marker }): ReactNode {
  const lines = linesOf(run);
  if (!rival || lines.length > MOST_REWORDED) return <Mark>{signed(lines, SIGNS[Mark])}</Mark>;
  const rivals = linesOf(rival);
  return (
    <Mark>
      {lines.map((line, index) => (
        <Fragment key={index}>
          {index > 0 && '\n'}
          {SIGNS[Mark]}
          <MarkedWords text={line} other={rivals[index]} marker="mark" otherwise={line} />
        </Fragment>
      ))}
    </Mark>
  );
}

function Unchanged({
  run,
  head,
  tail,
  word,
}: {
  run: Run;
  head: number;
  tail: number;
  word: string;
}): ReactNode {
  const lines = linesOf(run);
  const draw = (some: string[]): ReactNode => some.length > 0 && <span>{signed(some, '  ')}</span>;
  if (lines.length <= head + tail + CONTEXT) return draw(lines);
  const folded = lines.slice(head, lines.length - tail);
  return (
    <>
      {draw(lines.slice(0, head))}
      <Folded label={counted(folded.length, `${word} line`)}>{draw(folded)}</Folded>
      {draw(lines.slice(lines.length - tail))}
    </>
  );
}
