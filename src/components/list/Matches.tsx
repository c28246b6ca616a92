import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ListItem } from '#core/api/resources.ts';
import type { Match } from '#core/api/search.ts';
import { formatCount } from '#core/form/words.ts';
import { isIndex, keysOf } from '#core/pointer.ts';
import { links } from '#src/app/links.ts';
import classes from './Matches.module.css';

const SHOWN_AT_FIRST = 2;
/** Characters that are shown on each side of the text, in a long value. */
const CONTEXT = 40;

interface Props {
  resource: ListItem;
  matches: Match[];
  text: string;
}

/** Where a definition holds the text, each place a link to its field. */
export function Matches({ resource, matches, text }: Props): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? matches : matches.slice(0, SHOWN_AT_FIRST);
  const folded = matches.length - shown.length;
  const unlisted = resource.moreMatches ?? 0;
  return (
    <ul className={classes.matches} aria-label={`Matches in ${resource.name}`}>
      {shown.map((match, index) => (
        <li key={index}>
          <Link to={linkTo(resource, match)} className="ff-mono">
            <span className="ff-dim">
              <Excerpt whole={dotted(match.path)} text={text} context={Infinity} />
              {typeof match.value !== 'object' && ': '}
            </span>
            {typeof match.value !== 'object' && (
              <Excerpt whole={String(match.value)} text={text} context={CONTEXT} />
            )}
          </Link>
          {match.inherited && (
            <span className="ff-dim">
              {' '}
              from {match.inherited.title} {match.inherited.name}
            </span>
          )}
        </li>
      ))}
      {folded > 0 && (
        <li>
          <button type="button" className="ff-text-button" onClick={() => setAll(true)}>
            {formatCount(folded + unlisted)} more
          </button>
        </li>
      )}
      {folded === 0 && unlisted > 0 && <li className="ff-dim">and {formatCount(unlisted)} more</li>}
    </ul>
  );
}

/** To the form for someone who may edit, else to the definition as it is read. */
function linkTo(resource: ListItem, { path, inherited }: Match): string {
  if (!inherited?.resource && !resource.denied.update) return links.edit(resource, { field: path });
  return `${links.detail(inherited?.resource ?? resource)}#${encodeURI(path)}`;
}

const dotted = (path: string): string =>
  keysOf(path)
    .map((key, index) => (isIndex(key) ? `[${key}]` : index === 0 ? key : `.${key}`))
    .join('');

function Excerpt({ whole, text, context }: { whole: string; text: string; context: number }): ReactNode {
  const at = whole.toLowerCase().indexOf(text.toLowerCase());
  const [start, end] = at < 0 ? [0, 0] : [at, at + text.length];
  return (
    <>
      {start > context && '…'}
      {whole.slice(Math.max(0, start - context), start)}
      {end > start && <mark>{whole.slice(start, end)}</mark>}
      {whole.slice(end, end + context)}
      {whole.length > end + context && '…'}
    </>
  );
}
