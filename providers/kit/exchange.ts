import type { Json } from '#core/json.ts';
import { NetworkFailure, ProviderError } from './errors.ts';
import { readCapped } from './read-capped.ts';

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined when the body is empty or not JSON. */
  json: Json | undefined;
}

export interface Outgoing {
  service: string;
  network: typeof fetch;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | URLSearchParams | undefined;
  timeoutMs: number;
  /** It changes nothing, so its outcome is never in doubt. */
  safe: boolean;
}

const MAX_REPLY_MB = 32;
/** Failures to connect: the request cannot have arrived. */
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE/;
/** A proxy would not open a tunnel, in the words of undici and of the Kubernetes client's agent. */
const TUNNEL_REFUSED = /^(?:Proxy response \(|Bad response: )(\d+)/;

/** One request and its whole reply, whatever the status. */
export async function exchange(outgoing: Outgoing): Promise<Reply> {
  const { service, network, method, url, headers, body, timeoutMs, safe } = outgoing;
  checkHeaders(service, headers);
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await network(url, { method, headers, body, signal, redirect: 'manual' });
    const text = await readCapped(response.body, MAX_REPLY_MB * 2 ** 20);
    if (text === undefined) {
      const message = `${service} sent a reply larger than ${MAX_REPLY_MB} MB.`;
      throw new ProviderError('bad-reply', message, { outcomeUnknown: !safe });
    }
    return { status: response.status, headers: response.headers, text, json: parseJson(text) };
  } catch (cause) {
    if (cause instanceof ProviderError) throw cause;
    if (signal.aborted) {
      const message = `${service} did not answer within ${timeoutMs / 1000} seconds.`;
      throw new ProviderError('timeout', message, { outcomeUnknown: !safe, cause });
    }
    const { code, message } = rootCause(cause);
    const [, refusal] = TUNNEL_REFUSED.exec(message) ?? [];
    const outcomeUnknown = !safe && !refusal && !NEVER_SENT.test(code);
    const reason = refusal ? `the proxy answered ${refusal}` : message.replace(/\.$/, '');
    const failed = `The call to ${service} at ${new URL(url).host} failed: ${reason}.`;
    throw new NetworkFailure(url, refusal, failed, { outcomeUnknown, cause });
  }
}

/** `fetch` would refuse these too, but its error quotes the value. */
function checkHeaders(service: string, headers: Record<string, string>): void {
  const [name] = Object.entries(headers).find(([, value]) => /[^\t -~]/.test(value.trim())) ?? [];
  if (name === undefined) return;
  const message = `The ${name} for ${service} holds a line break or another character that cannot be sent.`;
  throw new ProviderError('unauthenticated', message);
}

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export function rootCause(error: unknown): { code: string; message: string } {
  if (!(error instanceof Error)) return { code: '', message: String(error) };
  if (error.cause instanceof Error) return rootCause(error.cause);
  const code = 'code' in error ? String(error.code) : '';
  return { code, message: error.message || code };
}
