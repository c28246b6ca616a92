import type { Context } from 'hono';
import type { z } from 'zod';
import { complaintsOf, describeComplaint, plainWords } from '../complaints.ts';
import { badRequest, ProblemError } from './problem.ts';

/** Room for a base and a draft of the largest object that Kubernetes stores, 1.5 MiB. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const MAX_DEPTH = 64;
export const MAX_LIST_LENGTH = 10_000;
export const MAX_VALUES = 100_000;

const tooLarge = (detail: string): ProblemError => new ProblemError(413, 'too-large', detail);

async function readText(request: Request, maxBytes: number): Promise<string> {
  const refusal = (): ProblemError => tooLarge(`A request's body may be at most ${maxBytes / 2 ** 20} MiB.`);
  if (Number(request.headers.get('Content-Length')) > maxBytes) throw refusal();
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw badRequest('The body was cut off.');
  }
  if (size > maxBytes) throw refusal();
  return Buffer.concat(chunks).toString('utf8');
}

/** Refuses what would overflow the stack or hold up the gateway in the code that walks documents. */
function checkShape(value: unknown, depth = 1, seen = { values: 0 }): void {
  if (++seen.values > MAX_VALUES) throw tooLarge(`A body may hold at most ${MAX_VALUES} values.`);
  // JSON has no infinity, yet 1e999 parses as one, and would go to the provider as null.
  if (value === Infinity || value === -Infinity) throw badRequest('A number in the body is out of range.');
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_DEPTH) throw tooLarge(`A body may be nested at most ${MAX_DEPTH} levels deep.`);
  const children = Object.values(value);
  if (children.length > MAX_LIST_LENGTH)
    throw tooLarge(`A list or map may have at most ${MAX_LIST_LENGTH} entries.`);
  for (const child of children) checkShape(child, depth + 1, seen);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw badRequest('The body is not valid JSON.');
  }
}

function checked<Value>(schema: z.ZodType<Value>, input: unknown, what: string): Value {
  const result = schema.safeParse(input, { error: plainWords });
  if (result.success) return result.data;
  const complaints = complaintsOf(result.error).slice(0, 5).map(describeComplaint);
  throw badRequest(`In the ${what}, ${complaints.join('; ')}.`);
}

export async function readBody<Body>(
  http: Context,
  schema: z.ZodType<Body>,
  maxBytes = MAX_BODY_BYTES,
): Promise<Body> {
  const text = await readText(http.req.raw, maxBytes);
  if (text === '') return checked(schema, {}, 'body');
  if (!/^application\/json\s*(;|$)/i.test(http.req.header('Content-Type') ?? '')) {
    throw new ProblemError(
      415,
      'unsupported-media-type',
      'Send the body as "Content-Type: application/json".',
    );
  }
  const body = parseJson(text);
  checkShape(body);
  return checked(schema, body, 'body');
}

/** The query's parameters. On a read an empty one counts as absent; on a write, `?dryRun=` must not. */
export function parametersOf(http: Context): Record<string, string> {
  const entries = [...new URL(http.req.url).searchParams];
  const names = entries.map(([name]) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw badRequest(`The query gives "${repeated}" more than once.`);
  const isRead = ['GET', 'HEAD'].includes(http.req.method);
  return Object.fromEntries(entries.filter(([, value]) => !isRead || value !== ''));
}

export function readQuery<Query>(parameters: Record<string, string>, schema: z.ZodType<Query>): Query {
  return checked(schema, parameters, 'query');
}
