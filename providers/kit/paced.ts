const SHORTEST_MS = 1000;
const LONGEST_MS = 5 * 60_000;
/** A read may take a tenth of the time. */
const REST_PER_READ = 10;
/** An answer is forgotten after this long, so that neither its age nor its memory grows without end. */
const OLDEST_MS = 15 * 60_000;

/**
 * Shares the answer of a read for ten times as long as the read took: a small cluster is read afresh, and a large one
 * rarely. While a slow read is repeated, callers get the answer before it.
 */
export function paced<Answer>(read: () => Promise<Answer>): () => Promise<Answer> {
  let last: { answer: Promise<Answer>; freshUntil: number; wasSlow: boolean } | undefined;
  let running: Promise<Answer> | undefined;
  let forgetting: NodeJS.Timeout | undefined;

  function start(): Promise<Answer> {
    const began = performance.now();
    const answer = read();
    const end = (succeeded: boolean): void => {
      const took = performance.now() - began;
      const rest = succeeded ? Math.min(took * REST_PER_READ, LONGEST_MS) : 0;
      last = {
        answer,
        freshUntil: performance.now() + Math.max(rest, SHORTEST_MS),
        wasSlow: succeeded && took > 2 * SHORTEST_MS,
      };
      running = undefined;
      clearTimeout(forgetting);
      forgetting = setTimeout(() => (last = undefined), OLDEST_MS).unref();
    };
    answer.then(
      () => end(true),
      () => end(false),
    );
    return answer;
  }

  return () => {
    if (last && performance.now() < last.freshUntil) return last.answer;
    running ??= start();
    return last?.wasSlow ? last.answer : running;
  };
}
