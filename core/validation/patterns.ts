import type { RuleEngine } from './engine.ts';

/** Undefined when we cannot tell. */
export type Matcher = (text: string) => boolean | undefined;

const STEP_BUDGET = 5_000_000;

/**
 * An upper bound on the paths that a backtracking engine can try. A repeated group or a back-reference has no
 * useful bound.
 */
function worstCaseSteps(pattern: string, length: number): number {
  if (/\\[1-9k]/.test(pattern)) return Infinity;
  const skeleton = pattern
    .replaceAll(/\\[pPu]\{[^}]*\}|\\[^]/g, 'x')
    .replaceAll(/\[[^\]]*\]/g, 'x')
    .replaceAll('(?', '(');
  if (/\)[*+{]/.test(skeleton)) return Infinity;
  const anchored = skeleton.startsWith('^') && !skeleton.includes('|');
  const choices = (skeleton.match(/[*+?|]|\{\d+,\d*\}/g) ?? []).map((operator) =>
    operator === '?' || operator === '|' ? 2 : length + 1,
  );
  return choices.reduce((product, count) => product * count, anchored ? 1 : length + 1);
}

/** JavaScript's own expression for a pattern, if it means the same and is sure to be quick on `text`. */
export function quickRegExp(pattern: string, text: string, flags = ''): RegExp | undefined {
  // JavaScript reads a POSIX class such as [[:alpha:]] as something else, without complaint.
  if (pattern.includes('[:') && pattern.includes(':]')) return undefined;
  if (worstCaseSteps(pattern, text.length) > STEP_BUDGET) return undefined;
  try {
    return new RegExp(pattern, `u${flags}`);
  } catch {
    return undefined;
  }
}

export function createMatcher(pattern: string, engine: RuleEngine | undefined): Matcher {
  return engine?.compilePattern(pattern) ?? ((text) => quickRegExp(pattern, text)?.test(text));
}
