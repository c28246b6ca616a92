import type { ReactNode } from 'react';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { ResourcePage } from '#core/api/resources.ts';
import type { NotSearched } from '#core/api/search.ts';
import { counted } from '#core/form/words.ts';
import { findKind } from '#src/api/estate.ts';
import classes from './List.module.css';

const MOST_NAMED = 3;

interface Props {
  page: ResourcePage;
  connections: ConnectionSummary[];
}

/** What the list or the search left out: one line however much that is, and the reasons beneath it. */
export function Gaps({ page, connections }: Props): ReactNode {
  const searched = page.notSearched !== undefined;
  const gaps: NotSearched[] =
    page.notSearched ?? page.errors.map(({ message, ...where }) => ({ ...where, reason: message }));
  if (gaps.length === 0) return null;

  const names = [...new Set(gaps.map(({ connection }) => connection))];
  const who = names.length > MOST_NAMED ? counted(names.length, 'connection') : names.join(', ');
  const partly = gaps.every(({ kind, parent }) => kind ?? parent);
  const headline = gaps.every(({ inherited }) => inherited)
    ? `Some inherited values in ${who} were not searched`
    : `${partly ? 'Part of ' : ''}${who} could not be ${searched ? 'searched' : 'read'}`;
  const lines = gaps.map((gap) => {
    const kind = gap.kind && (findKind(connections, gap)?.pluralTitle ?? gap.kind);
    return `${[gap.connection, kind].filter(Boolean).join(', ')}: ${gap.reason}`;
  });
  return (
    <details className={classes.gaps} open={page.total === 0}>
      <summary>{headline}</summary>
      <ul className="ff-bullets">
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
