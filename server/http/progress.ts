import type { ChangeLine, StoredChange } from '#core/api/changes.ts';
import { badRequest, isUnexpected } from '#server/base/gateway-error.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import type { ProgressOptions } from '#server/work/changes/pacing.ts';
import { problemOf } from './problem.ts';
import type { Call } from './route.ts';

const NDJSON = 'application/x-ndjson';
const MOST_LINES = 100;

/**
 * Plans a change, and gives that up if the caller leaves. A caller who accepts NDJSON gets lines of progress and then
 * the change or the problem. A refusal that comes before any progress keeps its own status.
 */
export async function withProgress(
  { http, log, redactor }: Call<unknown>,
  work: (progress: ProgressOptions) => Promise<Redacted<StoredChange>>,
): Promise<Response | Redacted<StoredChange>> {
  const left = new AbortController();
  const leave = (): void => left.abort(badRequest('The caller did not wait for the answer.'));
  http.req.raw.signal.addEventListener('abort', leave);
  if (!http.req.header('Accept')?.includes(NDJSON)) return work({ signal: left.signal });

  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const lines = writable.getWriter();
  const write = (line: ChangeLine): Promise<void> =>
    lines.write(Buffer.from(`${JSON.stringify(line)}\n`)).catch(leave);
  let begin = (): void => {};
  const begun = new Promise<void>((resolve) => (begin = resolve));
  const working = work({
    signal: left.signal,
    onProgress(progress) {
      begin();
      if (progress.done % Math.ceil(progress.total / MOST_LINES) === 0) void write({ progress });
    },
  });
  await Promise.race([begun, working]);
  const lastLine = working.then(
    (change): ChangeLine => ({ change }),
    (error: unknown): ChangeLine => {
      if (isUnexpected(error)) log.withError(error).error('Unexpected error');
      return { problem: problemOf(redactor.error(error)) };
    },
  );
  void lastLine.then(write).then(() => lines.close().catch(leave));
  // A proxy that gathers the answer would hold back the progress.
  return new Response(readable, { headers: { 'Content-Type': NDJSON, 'X-Accel-Buffering': 'no' } });
}
