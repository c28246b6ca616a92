import { diffLines } from 'diff';
import type { ReactNode } from 'react';
import { decodeText } from '#core/form/encoding.ts';
import { allChildren, childField, type Field } from '#core/form/field.ts';
import { describeValue } from '#core/form/words.ts';
import { canonical, isObject, type Json } from '#core/json.ts';
import { childValue } from '#core/pointer.ts';
import classes from './ChangeList.module.css';

/** Longer text gets a block of its own. Wrapped into a column, it would take the browser many seconds. */
export const LONGEST_LINE = 500;

interface Props {
  field: Field;
  value: Json | undefined;
  /** The other side of a change: what only this side has is marked. */
  against?: Json;
}

/** A value in the form's words, with the wire's own spelling where a label stands for it. */
export function Value({ field, value, against }: Props): ReactNode {
  if (value === undefined || value === null) return <span className="ff-dim">Not set</span>;
  if (field.schema.writeOnly) return <span className="ff-dim">A new secret</span>;
  if (Array.isArray(value) && value.length > 0) {
    const others = new Set(Array.isArray(against) ? against.map(canonical) : []);
    return (
      <ul className={classes.items}>
        {value.map((item, index) => (
          <li key={index} data-differs={!others.has(canonical(item))}>
            <Value field={childField(field, String(index))} value={item} />
          </li>
        ))}
      </ul>
    );
  }
  if (isObject(value) && Object.keys(value).length > 0) {
    const members = allChildren(field, value).filter(({ key }) => childValue(value, key) !== undefined);
    return members.map((member) => (
      <div key={member.key} className={classes.member}>
        <span className="ff-dim">{member.label}</span>{' '}
        <Value field={member} value={childValue(value, member.key)} />
      </div>
    ));
  }
  const words = describeValue(field.schema, value);
  const relabelled = typeof value === 'string' && !words.toLowerCase().includes(value.toLowerCase());
  return (
    <span className={classes.scalar}>
      {words} {relabelled && <code>{value}</code>}
    </span>
  );
}

/** The text of a script or a JSON setting; undefined for a value that reads well on one line. */
export function longText({ ui, schema }: Field, value: Json | undefined): string | undefined {
  if (schema.writeOnly || typeof value !== 'string') return undefined;
  if (ui.widget !== 'code' && !value.includes('\n') && value.length <= LONGEST_LINE) return undefined;
  return ui.encoding === 'base64' ? (decodeText(value) ?? value) : value;
}

/** Aligning two texts takes time by the square of their differences. Past this many, one replaces the other whole. */
const MOST_ALIGNED_LINES = 1000;

export function TextDifference({ before, after }: { before: string; after: string }): ReactNode {
  const parts =
    diffLines(before, after, { maxEditLength: MOST_ALIGNED_LINES }) ??
    [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ].filter(({ value }) => value !== '');
  return (
    <pre className={classes.lines}>
      {parts.map(({ value, added, removed }, index) => {
        const Part = added ? 'ins' : removed ? 'del' : 'span';
        return (
          <Part key={index}>
            {value.replace(/\n$/, '').replace(/^/gm, added ? '+ ' : removed ? '- ' : '  ')}
          </Part>
        );
      })}
    </pre>
  );
}
