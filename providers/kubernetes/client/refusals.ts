import type { Issue } from '#core/issue.ts';
import { isObject, type Json } from '#core/json.ts';
import { ForeignRefusal, ProviderError } from '../../kit/errors.ts';
import { failureOfStatus, foreignAnswer, type Reply } from '../../kit/http.ts';
import { listAt, textAt } from '../../kit/read.ts';

export const SERVICE = 'Kubernetes';

/** A fault as the server places it: `spec.a[1].b`, or `''` for the whole object. */
export interface Cause {
  field: string;
  message: string;
}

/** The server refused an object. Only a caller that has the schema can turn the causes' fields into pointers. */
export class Refusal extends ProviderError {
  readonly causes: Cause[];

  constructor(causes: Cause[], issues: Issue[] = []) {
    const said = causes.map(({ field, message }) => sentence(field ? `${field}: ${message}` : message));
    super('invalid', `The cluster refused it. ${said.join(' ')}`, { issues });
    this.causes = causes;
  }
}

/** The server answers a write with the object or a `Status`. */
export const isOwnSuccess = ({ json }: Reply): boolean =>
  textAt(json, '/kind') !== undefined && textAt(json, '/status') !== 'Failure';

/** Reads a `Status` body. */
export function explain({
  status,
  json,
  text = '',
}: Pick<Reply, 'status' | 'json'> & { text?: string }): ProviderError | undefined {
  if (status === 401) {
    const message =
      'The cluster did not accept the credential (401). It has probably expired or been revoked.';
    return new ProviderError('unauthenticated', message);
  }
  if (!isObject(json) || json.kind !== 'Status') {
    // Callers take the server's 403 as the edge of what the account may see, and list less. A proxy's is no such edge.
    return status === 403 ? new ForeignRefusal(status, foreignAnswer(SERVICE, { status, text })) : undefined;
  }
  const message = textAt(json, '/message') ?? `It answered ${status}`;
  const reason = textAt(json, '/reason');

  if (reason === 'AlreadyExists') {
    const taken = message.includes('being deleted') ? 'is still being deleted' : 'already exists';
    return new Refusal([{ field: 'metadata.name', message: `A resource with this name ${taken}.` }]);
  }
  if (status === 410 || reason === 'Conflict') return new ProviderError('stale', sentence(message));
  const deniedByAdmission = status < 500 && /admission webhook|ValidatingAdmissionPolicy/.test(message);
  if (status === 400 || status === 422 || deniedByAdmission) return new Refusal(causesOf(json, message));
  return new ProviderError(failureOfStatus(status), `The cluster says: ${message.replace(/\.?$/, '.')}`);
}

function causesOf(status: Json, message: string): Cause[] {
  // This refusal of a patch repeats the whole object, scripts included, so only the field names are taken from it.
  const strict = message.lastIndexOf('strict decoding error: ');
  const unknown = strict < 0 ? [] : [...message.slice(strict).matchAll(/unknown field "([^"]+)"/g)];
  if (unknown.length > 0) {
    return unknown.map(([, field = '']) => ({ field, message: "The cluster's schema has no such field." }));
  }
  const causes = listAt(status, '/details/causes').map((cause) => ({
    field: (textAt(cause, '/field') ?? '').replace(/^(<nil>|patch)$/, ''),
    message: plain(textAt(cause, '/message') ?? 'It is not valid'),
  }));
  const telling = causes.filter(
    (cause) => !cause.message.startsWith('some validation rules were not checked'),
  );
  return telling.length > 0 ? telling : [{ field: '', message }];
}

/** A cause without the value that it quotes, which is in view already and may be sensitive. */
function plain(message: string): string {
  const [lead = '', label] = /^(Invalid|Unsupported|Duplicate|Required) value(?:: |$)/.exec(message) ?? [];
  const rest = message.slice(lead.length);
  if (label === 'Duplicate') return 'This repeats an earlier entry.';
  if (label === 'Required') return rest || 'Required';
  return (label ? afterValue(rest) : rest).replace(/^\S* in body /, '');
}

function afterValue(text: string): string {
  if (!/^(["[{]|(-?[\d.e+]+|true|false|null): |map\[|\w+\.\w+[{(])/.test(text)) return text;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{}]|: /g)) {
    if (token === ': ' && depth === 0) return text.slice(index + token.length);
    if (token === '[' || token === '{') depth += 1;
    if (token === ']' || token === '}') depth -= 1;
  }
  return 'It is not valid';
}

export function sentence(text: string): string {
  // A field's name keeps its case.
  const capitalised = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.!?]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

/** The `Warning` headers of a reply: a deprecated version, a policy that only warns. */
export function warningsOf({ headers }: Reply): Issue[] {
  const warnings = [...(headers.get('Warning') ?? '').matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)];
  return warnings.map(([, text = '']) => ({
    path: '',
    message: sentence(text.replaceAll(/\\(.)/g, '$1')),
    severity: 'warning',
  }));
}
