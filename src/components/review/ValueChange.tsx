import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { isObject } from '#core/json.ts';
import { alignItems, alignMembers, type Pair } from './align.ts';
import { isNested, Items, Members } from './Pairs.tsx';
import { TextDifference } from './TextDifference.tsx';
import { asText, longText, Value } from './Value.tsx';
import classes from './Value.module.css';

/** What became of a value. What stayed is drawn once; only the values that changed have a before and an after. */
export function ValueChange({ field, before, after }: Omit<Pair, 'differs'>): ReactNode {
  if (longText(field, before) !== longText(field, after))
    return <TextDifference before={asText(field, before)} after={asText(field, after)} />;
  if (isObject(before) && isObject(after))
    return <Members pairs={alignMembers(field, before, after)} draw={drawPair} fold="unchanged" />;
  const [old, now] = [before ?? [], after ?? []];
  if (Array.isArray(old) && Array.isArray(now) && [...old, ...now].some(isNested))
    return <Items pairs={alignItems(field, old, now)} draw={drawPair} fold="unchanged" />;
  if ((before === undefined || after === undefined) && isObject(before ?? after)) {
    const Mark = after === undefined ? 'del' : 'ins';
    return (
      <Mark className={classes.block}>
        <span className="ff-caps">{after === undefined ? 'Removed' : 'Added'} </span>
        <Value field={field} value={after ?? before} />
      </Mark>
    );
  }
  return (
    <div className={classes.sides}>
      <div>
        <span className="ff-visually-hidden">Before: </span>
        <Value field={field} value={before} against={{ value: after, marker: 'del' }} />
      </div>
      <div>
        <ArrowRight size={14} />
        <span className="ff-visually-hidden">After: </span>
        <Value field={field} value={after} against={{ value: before, marker: 'ins' }} />
      </div>
    </div>
  );
}

const drawPair = ({ differs, ...pair }: Pair): ReactNode =>
  differs ? <ValueChange {...pair} /> : <Value field={pair.field} value={pair.after} />;
