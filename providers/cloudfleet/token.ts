import { z } from 'zod';
import { isFailure, ProviderError } from '../kit/errors.ts';
import { createHttp, type CallListener, type Http } from '../kit/http.ts';
import { bodyOf } from '../kit/replies.ts';
import { messageIn } from './refusals.ts';
import { tokenUrlOf, type Settings } from './settings.ts';

const ASSUMED_LIFETIME_SECONDS = 60;
/** A token is renewed once this much of its life has passed. */
const RENEW_AT = 0.8;

const grantShape = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().nonnegative().catch(ASSUMED_LIFETIME_SECONDS),
});

export interface Tokens {
  /** Makes `http` send the access token, renewing it once if it is turned down. */
  authorize(http: Http): Http;
  /** The tokens that a reply might still repeat. */
  recent(): string[];
}

export function createTokens(
  { tokenUrl, credentials }: Settings,
  network?: typeof fetch,
  onCall?: CallListener,
): Tokens {
  const http = createHttp({
    service: "Cloudfleet's sign-in server",
    fetch: network,
    onCall,
    explain: ({ status, json }) => {
      if (status < 400 || status >= 500) return undefined;
      // Never `not-found`, which would read as a fleet that has gone.
      const message =
        `Cloudfleet did not accept the connection's credentials (${messageIn(json) ?? status}). ` +
        'Check organizationId, tokenId and tokenSecret.';
      return new ProviderError('unauthenticated', message);
    },
  });
  let held: { token: string; renewAt: number } | undefined;
  let exchanging: Promise<string> | undefined;
  let recent: string[] = [];

  async function exchange(): Promise<string> {
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      client_id: credentials.tokenId,
      client_secret: credentials.tokenSecret,
    });
    const url = tokenUrl ?? tokenUrlOf(credentials.organizationId);
    const reply = await http({ method: 'POST', url }, { form, safe: true });
    const { access_token: token, expires_in: seconds } = bodyOf(
      reply,
      grantShape,
      "Cloudfleet's access token",
    );
    held = { token, renewAt: Date.now() + seconds * 1000 * RENEW_AT };
    recent = [token, ...recent.slice(0, 1)];
    return token;
  }

  /** Callers that need a token at the same moment share one exchange. */
  async function tokenOtherThan(refused?: string): Promise<string> {
    if (held && held.token !== refused && Date.now() < held.renewAt) return held.token;
    exchanging ??= exchange().finally(() => (exchanging = undefined));
    return exchanging;
  }

  return {
    recent: () => recent,
    authorize: (call) => async (request, options) => {
      const send = (token: string) =>
        call(request, { ...options, headers: { Authorization: `Bearer ${token}` } });
      const token = await tokenOtherThan();
      try {
        return await send(token);
      } catch (error) {
        // A 401 means that nothing was done, so even a write can go again.
        if (!isFailure(error, 'unauthenticated')) throw error;
        return send(await tokenOtherThan(token));
      }
    },
  };
}
