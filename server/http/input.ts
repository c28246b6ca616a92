import type { Context } from 'hono';
import { z } from 'zod';
import { own } from '#core/json.ts';
import { readCapped } from '#providers/kit/read-capped.ts';
import { inputErrorsOf, describeInputError, plainWords } from '#server/base/input-errors.ts';
import { badRequest, GatewayError, tooLarge } from '#server/base/gateway-error.ts';
import { checkShape } from '#server/base/size-limits.ts';
import type { Weigh } from './in-flight.ts';

/** Room for a base and a draft of the largest object that Kubernetes stores, 1.5 MiB. */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;

async function readText(request: Request, maxBytes: number, weigh: Weigh): Promise<string> {
  const refusal = (): GatewayError => tooLarge(`A request's body may be at most ${maxBytes / 2 ** 20} MiB.`);
  if (Number(request.headers.get('Content-Length')) > maxBytes) throw refusal();
  const body = request.body?.values({ preventCancel: true });
  const text = await readCapped(body, maxBytes, (size) => weigh(size / maxBytes)).catch((error: unknown) => {
    throw error instanceof GatewayError ? error : badRequest('The body was cut off.');
  });
  if (text === undefined) throw refusal();
  return text;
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
  const errors = inputErrorsOf(result.error).slice(0, 5).map(describeInputError);
  throw badRequest(`In the ${what}, ${errors.join('; ')}.`);
}

/** Also gives the largest share of a limit on its shape that the body takes, from 0 to 1. */
export async function readBody<Body>(
  http: Context,
  schema: z.ZodType<Body>,
  weigh: Weigh,
  maxBytes = MAX_BODY_BYTES,
): Promise<{ body: Body; share: number }> {
  const text = await readText(http.req.raw, maxBytes, weigh);
  if (text === '') return { body: checked(schema, {}, 'body'), share: 0 };
  if (!/^application\/json\s*(;|$)/i.test(http.req.header('Content-Type') ?? '')) {
    throw new GatewayError('unsupported-media-type', 'Send the body as "Content-Type: application/json".');
  }
  const body = parseJson(text);
  const share = checkShape(body);
  weigh(share);
  return { body: checked(schema, body, 'body'), share };
}

type Parameters = Record<string, string | string[]>;

export const labelFilter = z
  .array(z.string().regex(/^[^=]+=/, 'must be KEY=VALUE, such as env=prod'))
  .max(50)
  .optional()
  .describe('KEY=VALUE. It may be repeated, and all must hold');

function takesList(schema: z.ZodType | undefined, name: string): boolean {
  const member = schema instanceof z.ZodObject ? own<unknown>(schema.shape, name) : undefined;
  return (member instanceof z.ZodOptional ? member.unwrap() : member) instanceof z.ZodArray;
}

/**
 * The query's parameters. Only one that `schema` takes as a list may be repeated. On a read an empty one counts as
 * absent; on a write, `?dryRun=` must not.
 */
export function parametersOf(http: Context, schema?: z.ZodType): Parameters {
  const query = new URL(http.req.url).searchParams;
  const names = [...query.keys()].filter((name) => !takesList(schema, name));
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw badRequest(`The query gives "${repeated}" more than once.`);
  const isRead = ['GET', 'HEAD'].includes(http.req.method);
  const counts = (value: string): boolean => !isRead || value !== '';
  return Object.fromEntries(
    [...query]
      .filter(([, value]) => counts(value))
      .map(([name, value]) => [name, takesList(schema, name) ? query.getAll(name).filter(counts) : value]),
  );
}

export function readQuery<Query>(parameters: Parameters, schema: z.ZodType<Query>): Query {
  return checked(schema, parameters, 'query');
}
