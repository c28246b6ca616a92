/** The states before and after the present one. */
export interface Timeline<State> {
  past: readonly State[];
  future: readonly State[];
  /** What the latest step was about. Steps about the same thing, such as typing in one field, undo as one. */
  subject?: string;
}

export interface UndoResult<State> {
  timeline: Timeline<State>;
  present: State;
}

const DEPTH = 200;

export const EMPTY_TIMELINE: Timeline<never> = { past: [], future: [] };

/** Notes that `leaving` is about to be replaced. */
export function record<State>(timeline: Timeline<State>, leaving: State, subject?: string): Timeline<State> {
  if (subject !== undefined && subject === timeline.subject) return timeline;
  return { past: [...timeline.past, leaving].slice(-DEPTH), future: [], subject };
}

export function undo<State>(
  { past, future }: Timeline<State>,
  leaving: State,
): UndoResult<State> | undefined {
  const present = past.at(-1);
  if (present === undefined) return undefined;
  return { present, timeline: { past: past.slice(0, -1), future: [leaving, ...future] } };
}

export function redo<State>(
  { past, future }: Timeline<State>,
  leaving: State,
): UndoResult<State> | undefined {
  const [present, ...rest] = future;
  if (present === undefined) return undefined;
  return { present, timeline: { past: [...past, leaving], future: rest } };
}

/** The timeline with each state converted. A step that then changes nothing is dropped. */
export function convertTimeline<From, To>(
  { past, future }: Timeline<From>,
  present: To,
  convert: (state: From) => To,
  same: (a: To, b: To) => boolean,
): Timeline<To> {
  const away = (states: readonly From[]): To[] =>
    states.map(convert).filter((state, at, all) => !same(state, all[at - 1] ?? present));
  return { past: away(past.toReversed()).toReversed(), future: away(future) };
}
