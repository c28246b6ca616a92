import { Webhook } from 'standardwebhooks';
import { rootCause } from '#providers/kit/exchange.ts';
import { outgoingFetch } from '#providers/kit/network.ts';
import type { Receiver } from '#server/base/config/notifications.ts';
import type { NotificationEvent } from './events.ts';
import { slackMessage } from './slack.ts';

const TIMEOUT_MS = 15_000;

export interface SendFailure {
  /** In our own words: a receiver's reply or a library's message could repeat the address. */
  reason: string;
  retryAfterMs?: number;
}

function headersOf({ secret }: Receiver, id: string, body: string): Record<string, string> {
  const now = new Date();
  return {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    ...(secret && { 'webhook-signature': new Webhook(secret).sign(id, now, body) }),
  };
}

/** One try. Undefined when the receiver has taken it. */
export async function send(
  receiver: Receiver,
  id: string,
  event: NotificationEvent,
  stop: AbortSignal,
): Promise<SendFailure | undefined> {
  const body = JSON.stringify(receiver.format === 'slack' ? slackMessage(event) : event);
  const request = new AbortController();
  const abort = (): void => request.abort();
  const deadline = setTimeout(abort, TIMEOUT_MS);
  stop.addEventListener('abort', abort);
  try {
    const response = await outgoingFetch(receiver.url, {
      method: 'POST',
      headers: headersOf(receiver, id, body),
      body,
      redirect: 'manual',
      signal: request.signal,
    });
    await response.body?.cancel().catch(() => {});
    if (response.ok) return undefined;
    const redirect = response.status < 400 ? ', and redirects are not followed' : '';
    const retryAfterMs = Number(response.headers.get('Retry-After')) * 1000;
    return { reason: `It answered ${response.status}${redirect}`, ...(retryAfterMs > 0 && { retryAfterMs }) };
  } catch (error) {
    if (request.signal.aborted) return { reason: `It did not answer within ${TIMEOUT_MS / 1000} seconds` };
    return { reason: `It could not be reached (${rootCause(error).code || 'no error code'})` };
  } finally {
    clearTimeout(deadline);
    stop.removeEventListener('abort', abort);
  }
}
