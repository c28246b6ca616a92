import type { ReactNode } from 'react';
import type { Fact } from '#core/api/resources.ts';
import { formatCount } from '#core/form/words.ts';

function factText({ value }: Fact): string {
  if (Array.isArray(value)) return value.join(', ') || 'None';
  return typeof value === 'number' ? formatCount(value) : value;
}

/** The value bright and its unit dimmer. A list longer than `most` is cut short, and says by how much. */
export function FactValue({ fact, most }: { fact: Fact; most: number }): ReactNode {
  const { value, unit } = fact;
  const more = Array.isArray(value) ? value.length - most : 0;
  return (
    <span title={factText(fact)}>
      {factText(Array.isArray(value) ? { ...fact, value: value.slice(0, most) } : fact)}
      {more > 0 && <span className="ff-dim"> +{more}</span>}
      {unit && <span className="ff-dim"> {unit}</span>}
    </span>
  );
}
