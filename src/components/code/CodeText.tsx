import { useMemo, type ReactNode } from 'react';
import classes from './Code.module.css';

/** Enough to colour what we write ourselves, in all five formats. The groups are in the order of `TOKENS`. */
const PATTERN =
  /(^ *(?:#|\/\/).*)|("(?:[^"\\\n]|\\.)*"(?=:| +=)|[\w./-]+(?=:\s| +=))|("(?:[^"\\\n]|\\.)*")|((?<=[\s[])(?:-?[\d.]+|true|false|null)(?=[,\]\n]))/gm;
const TOKENS = ['comment', 'key', 'string', 'literal'];

/** Past this length, colouring would take longer than it is worth. */
const LONGEST_COLOURED = 100_000;

function coloured(text: string): ReactNode[] {
  const parts: ReactNode[] = [];
  let end = 0;
  for (const match of text.length > LONGEST_COLOURED ? [] : text.matchAll(PATTERN)) {
    const token = TOKENS.find((_, group) => match[group + 1] !== undefined);
    parts.push(
      text.slice(end, match.index),
      <span key={match.index} data-token={token}>
        {match[0]}
      </span>,
    );
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

export function CodeText({ text, label }: { text: string; label: string }): ReactNode {
  const content = useMemo(() => coloured(text), [text]);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it
    <pre className={classes.code} role="region" aria-label={label} tabIndex={0}>
      {content}
    </pre>
  );
}
