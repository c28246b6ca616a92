import { isFailure, isForeign404, ProviderError } from './errors.ts';

/**
 * A read whose 404 may be the provider's or a proxy's. It counts as "not found" only if the provider's own list lacks
 * the thing too, or the list's parent is itself proved absent.
 */
export async function checkedAgainstList<Found>(
  read: Promise<Found>,
  isListed: () => Promise<boolean>,
  whenAbsent: string,
): Promise<Found> {
  try {
    return await read;
  } catch (error) {
    if (!isForeign404(error)) throw error;
    const mayExist = await isListed().catch((cause: unknown) => !isFailure(cause, 'not-found'));
    throw mayExist ? error : new ProviderError('not-found', whenAbsent);
  }
}
