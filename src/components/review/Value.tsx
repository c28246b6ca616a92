import type { ReactNode } from 'react';
import { decodeBase64 } from '#core/form/base64.ts';
import type { Field } from '#core/form/field.ts';
import { describeValue } from '#core/form/words.ts';
import { isObject, type Json } from '#core/json.ts';
import { alignItems, alignMembers, differ, type Pair } from './align.ts';
import { Folded, MarkedWords, wordForSame, type Marker } from './marks.tsx';
import { isInSentence, Items, Members } from './Pairs.tsx';
import { TextDifference } from './TextDifference.tsx';
import classes from './Value.module.css';

/** Longer text gets a block of its own. Wrapped into a column, it would take the browser many seconds. */
export const LONGEST_LINE = 500;
/** Shorter text is read at a glance, so it is marked whole. */
const SHORTEST_REWORDED = 12;

interface Props {
  field: Field;
  value: Json | undefined;
  /** The other side of a change or a comparison. What only this side has is marked. */
  against?: { value: Json | undefined; marker: Marker };
}

/** A value in the form's words, with the wire's own spelling where a label stands for it. */
export function Value({ field, value, against: given }: Props): ReactNode {
  if (value === undefined || value === null) return <span className="ff-dim">Not set</span>;
  if (field.schema.writeOnly) return <span className="ff-dim">A new secret</span>;
  const against = given && differ(field, given.value, value) ? given : undefined;
  const other = against ? against.value : value;

  const parts = (pairs: Pair[]): Parameters<typeof Items>[0] => ({
    pairs: pairs.filter(({ after }) => after !== undefined),
    fold: against && wordForSame(against.marker),
    draw: (pair) => (
      <Value field={pair.field} value={pair.after} against={against && { ...against, value: pair.before }} />
    ),
  });
  if (Array.isArray(value) && value.length > 0)
    return <Items {...parts(alignItems(field, Array.isArray(other) ? other : [], value))} />;
  if (isObject(value) && Object.keys(value).length > 0)
    return <Members {...parts(alignMembers(field, isObject(other) ? other : {}, value))} />;

  const scalar = <Scalar field={field} value={value} against={against} />;
  return field.schema['x-sensitive'] ? <Folded label="May hold secrets">{scalar}</Folded> : scalar;
}

function Scalar({ field, value, against }: Props): ReactNode {
  if (against && (longText(field, value) ?? longText(field, against.value)) !== undefined) {
    const [before, after] = [asText(field, against.value), asText(field, value)];
    if (before !== after) return <TextDifference before={before} after={after} only={against.marker} />;
  }
  const text = longText(field, value);
  if (text !== undefined) return <pre className="ff-code">{text}</pre>;

  const words = describeValue(field.schema, value);
  const relabelled =
    typeof value === 'string' && !isInSentence(field) && !words.toLowerCase().includes(value.toLowerCase());
  const spelling = relabelled && <code className="ff-id"> {value}</code>;
  if (!against) {
    return (
      <span className={classes.scalar}>
        {words}
        {spelling}
      </span>
    );
  }
  const { marker: Mark, value: other } = against;
  const comparable = words === value && words.length >= SHORTEST_REWORDED && typeof other === 'string';
  return (
    <span className={classes.scalar}>
      <MarkedWords
        text={words}
        other={comparable ? other : undefined}
        marker={Mark}
        otherwise={<Mark className={classes.mark}>{words}</Mark>}
      />
      {spelling}
    </span>
  );
}

/** The text of a script or a JSON setting; undefined for a value that reads well on one line. */
export function longText({ ui, schema }: Field, value: Json | undefined): string | undefined {
  if (schema.writeOnly || typeof value !== 'string') return undefined;
  if (ui.widget !== 'code' && !value.includes('\n') && value.length <= LONGEST_LINE) return undefined;
  return ui.encoding === 'base64' ? (decodeBase64(value) ?? value) : value;
}

/** Any value, to be set against long text. */
export const asText = (field: Field, value: Json | undefined): string =>
  longText(field, value) ?? (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
