import type { ReactNode } from 'react';
import type { GitPlan } from '#core/api/git.ts';
import classes from './Git.module.css';

const TAGS = { '-': 'del', '+': 'ins', ' ': 'span' } as const;

interface Line {
  sign: keyof typeof TAGS;
  text: string;
  /** In the new file, or for a removed line, in the old. */
  number: number;
}

function hunksIn(diff: string): Line[][] {
  const hunks: Line[][] = [];
  let [old, now] = [0, 0];
  for (const text of diff.split(/\r?\n/)) {
    const [heading, oldStart, newStart] = /^@@ -(\d+),\d+ \+(\d+)/.exec(text) ?? [];
    const sign = text[0];
    if (heading) {
      [old, now] = [Number(oldStart), Number(newStart)];
      hunks.push([]);
    } else if (sign === '-' || sign === '+' || sign === ' ') {
      hunks.at(-1)?.push({ sign, text: text.slice(1), number: sign === '-' ? old : now });
      if (sign !== '+') old++;
      if (sign !== '-') now++;
    }
  }
  return hunks;
}

export function FileDiff({ path, diff }: GitPlan['files'][number]): ReactNode {
  return (
    <figure className="ff-frame ff-rows">
      <figcaption className={`ff-head ${classes.path}`}>{path}</figcaption>
      {diff === undefined && (
        <p className="ff-dim">The changed lines may hold a hidden value, so they are not shown.</p>
      )}
      {hunksIn(diff ?? '').map((lines, index) => (
        <pre key={index} className={classes.hunk}>
          {lines.map(({ sign, text, number }) => {
            const Tag = TAGS[sign];
            return (
              <Tag key={sign + number} data-line={number}>
                {sign} {text}
              </Tag>
            );
          })}
        </pre>
      ))}
    </figure>
  );
}
