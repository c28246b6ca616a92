import type { Reason } from '../api/machines.ts';
import { capitalise } from '../form/words.ts';
import type { Pointer } from '../pointer.ts';
import type { Machine } from './catalog.ts';
import { unique } from './collections.ts';
import {
  amountOf,
  describe,
  isActive,
  isList,
  labelOf,
  listed,
  switchedOff,
  without,
} from './constraints.ts';
import { matchesAny, select, tally } from './match.ts';
import type { BoundConstraint, Constraint } from './query.ts';

/** Enough for every subset of ten constraints. Beyond it, a set is still one from which nothing can be dropped. */
const MOST_SUBSETS = 1024;
/** Few enough to name each one. */
export const FEW_VALUES = 4;

function* subsets<Item>(items: Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  else {
    for (const [index, item] of items.entries()) {
      for (const rest of subsets(items.slice(index + 1), size - 1)) yield [item, ...rest];
    }
  }
}

/** The fewest constraints that no machine satisfies together. Empty when something matches. */
export function smallestClash(machines: Machine[], constraints: Constraint[]): Constraint[] {
  if (matchesAny(machines, constraints)) return [];
  const active = constraints.filter(isActive);
  const irreducible = active.reduceRight((kept, constraint) => {
    const rest = without(kept, constraint);
    return matchesAny(machines, rest) ? kept : rest;
  }, active);
  let tried = 0;
  for (let size = 1; size < irreducible.length; size++) {
    for (const subset of subsets(active, size)) {
      if (++tried > MOST_SUBSETS) return irreducible;
      if (!matchesAny(machines, subset)) return subset;
    }
  }
  return irreducible;
}

/** The smallest clash, then any others that share no constraint with it. */
export function clashesOf(machines: Machine[], constraints: Constraint[]): Constraint[][] {
  const clash = smallestClash(machines, constraints);
  return clash.length === 0 ? [] : [clash, ...clashesOf(machines, without(constraints, ...clash))];
}

/** The bound nearest to the present one that lets one of these machines in. */
export function nearestBound(constraint: BoundConstraint, machines: Machine[]): number | undefined {
  const values = machines.map(constraint.measure).filter((value) => value !== undefined);
  if (values.length === 0) return undefined;
  return constraint.side === 'min' ? Math.max(...values) : Math.min(...values);
}

interface Explanation {
  paths: Pointer[];
  /** What the field could be, given the rest of the clash. The one with the lowest rank says most. */
  detail?: { rank: number; text: string };
}

function explain(machines: Machine[], clash: Constraint[], member: Constraint): Explanation {
  const others = without(clash, member);
  const paths = member.path === undefined ? [] : [member.path];
  const given = others.length > 0 ? `with ${listed(others.map(describe), 'and')}, ` : '';
  if (!isList(member)) {
    const bound = nearestBound(member, select(machines, others));
    if (bound === undefined) return { paths };
    const text = `${given}${member.title} can be ${member.side === 'min' ? 'at most' : 'no less than'} ${amountOf(member, bound)}`;
    return { paths, detail: { rank: 2, text } };
  }

  const possible = [...tally(machines, others, member).keys()].toSorted();
  if (member.switchPath) {
    const [needed, ...more] = possible;
    const isOneSwitch = needed !== undefined && more.length === 0;
    const marked = isOneSwitch || !member.values?.length ? possible : member.values;
    const detail = isOneSwitch ? { rank: 0, text: switchedOff(member, possible) } : undefined;
    return { paths: marked.map(member.switchPath), detail };
  }
  if (others.length === 0 && !member.phrase && !member.excludes && possible.length > FEW_VALUES) {
    return { paths, detail: { rank: 0, text: `the catalogue knows no such ${member.title}` } };
  }
  const isAgainstItself = others.some(({ title }) => title === member.title);
  if (member.phrase || isAgainstItself || possible.length === 0 || possible.length > FEW_VALUES)
    return { paths };
  const values = listed(
    possible.map((value) => labelOf(member, value)),
    'or',
  );
  const rank = possible.length - (member.facet === 'architecture' || member.facet === 'capacity' ? 0.5 : 0);
  return { paths, detail: { rank, text: `${given}${member.title} can only be ${values}` } };
}

export function reasonFor(machines: Machine[], clash: Constraint[]): Reason {
  const explanations = clash.map((member) => explain(machines, clash, member));
  const [detail] = explanations.flatMap((each) => each.detail ?? []).toSorted((a, b) => a.rank - b.rank);
  const [first, ...rest] = clash.map(describe);
  // A switch, or a constraint that has only a phrase, is worded as a condition: "with every cloud turned off".
  const isCircumstance =
    rest.length === 0 && clash.some((each) => isList(each) && (each.switchPath ?? each.phrase));
  const subject = isCircumstance ? `with ${first}` : first;
  const summary = `No machine fits ${subject}${rest.length > 0 ? ` with ${listed(rest, 'and', 8)}` : ''}.`;
  return {
    paths: unique(explanations.flatMap(({ paths }) => paths)),
    message: detail ? `${summary} ${capitalise(detail.text)}.` : summary,
  };
}
