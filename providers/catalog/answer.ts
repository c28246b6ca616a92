import type { AnsweredType, ProviderAnswer } from '#core/machines/query.ts';
import { ProviderError } from '../kit/errors.ts';
import { waitAtMost } from '../kit/wait.ts';

/** Someone is waiting beside a form, and the catalogue can answer at once. */
const MAX_WAIT_MS = 3000;

/** A provider's own matching. When it fails or is slow, the catalogue answers and the failure is named. */
export async function answerOf(
  provider: string,
  ask: () => Promise<AnsweredType[]>,
): Promise<ProviderAnswer> {
  try {
    const types = await waitAtMost(MAX_WAIT_MS, ask());
    if (types) return { provider, types };
    return { provider, failure: `${provider} did not answer within ${MAX_WAIT_MS / 1000} seconds.` };
  } catch (error) {
    if (error instanceof ProviderError) return { provider, failure: error.message };
    throw error;
  }
}
