import type { ProviderRequest } from '#core/api/writes.ts';
import type { Issue } from '#core/issue.ts';
import { isObject, type Json } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import { ProviderError } from '../kit/errors.ts';
import { failureOfStatus, isMarkup, quotable, type Reply } from '../kit/http.ts';
import { findField, findFieldInText, refusalAt } from '../kit/refusals.ts';
import { fleetSchema } from './schema/fleet.ts';
import { API_KEY } from './values.ts';

/** Cloudfleet does not document its error body, so the usual shapes are all read. */
export function messageIn(body: Json | undefined): string | undefined {
  if (!isObject(body)) return typeof body === 'string' && body !== '' ? body : undefined;
  return [body.message, body.error_description, body.error].map(messageIn).find(Boolean);
}

/** Its answers to writes are not documented either, but none is a web page or an error. */
export const isOwnSuccess = ({ text, json }: Reply): boolean =>
  !isMarkup(text) && !(isObject(json) && (json.error ?? json.errors));

/** With no known error body, a 404 cannot be told from a gateway's. The client asks the list instead. */
export function explain(reply: Reply, request: ProviderRequest): ProviderError | undefined {
  const failure = failureOfStatus(reply.status);
  const said = messageIn(reply.json) ?? quotable(reply.text);
  if (failure === 'bad-reply') return said ? new ProviderError(failure, said) : undefined;
  if (['unauthenticated', 'not-found', 'timeout'].includes(failure)) return undefined;
  if (failure !== 'forbidden' && (!said || isMarkup(reply.text))) return undefined;

  const refused = `Cloudfleet answered ${reply.status}${said ? `: ${said}` : '.'}`;
  if (failure === 'invalid') {
    return new ProviderError(failure, refused, { issues: issuesIn(reply.json, said, request.body) });
  }
  const hint = hintFor(reply.status, request.method);
  return new ProviderError(failure, hint ? `${refused.replace(/\.?$/, '.')} ${hint}` : refused);
}

function hintFor(status: number, method: string): string | undefined {
  if (status === 403 && method !== 'GET') return 'Changing fleets needs a token with the Administrator role.';
  if (status === 409 && method === 'POST')
    return 'A cluster that is still being created takes no fleets yet.';
  return undefined;
}

function issuesIn(body: Json | undefined, said: string, sent: Json | undefined): Issue[] {
  const listed = isObject(body) ? [body.errors, body.issues, body.details].find(Array.isArray) : undefined;
  const itemised = (listed ?? []).flatMap((entry: Json) => {
    const message = messageIn(entry);
    if (message === undefined) return [];
    const name = isObject(entry) ? (entry.field ?? entry.path ?? entry.instancePath) : undefined;
    const named = name ? findField(JSON.stringify(name), fleetSchema, sent) : undefined;
    return [refusalAt(named ?? fieldIn(message, sent), message)];
  });
  return itemised.length > 0 || !said ? itemised : [refusalAt(fieldIn(said, sent), said)];
}

function fieldIn(message: string, sent: Json | undefined): Pointer {
  const aboutTheKey = /hetzner/i.test(message) && /\b(key|token)\b/i.test(message);
  return findFieldInText(message, fleetSchema, sent) ?? (aboutTheKey ? API_KEY : '');
}

export function explainKubernetes({ status, json }: Reply): ProviderError | undefined {
  const said = messageIn(json);
  return said === undefined || status === 404 ? undefined : new ProviderError(failureOfStatus(status), said);
}
