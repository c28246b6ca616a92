import { isFailure } from '#providers/kit/errors.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import type { IndexedResource } from './indexed-resource.ts';
import { logicalNow, type ParentIndex } from './parent-index.ts';

/** This many vanishing at once may be a provider fault, in which a "not found" cannot be trusted either. */
const MASS = 3;
const SECOND_LOOK_MS = 10_000;
/** What stays unlisted for this long leaves the index, though nothing says that it was deleted. */
export const UNLISTED_EXPIRY_MS = 15 * 60_000;
/** After this many reads that prove nothing, a refresh asks no further. */
const MOST_DOUBTS = 5;

/** A resource that the index holds, and a list has left out. */
export interface Missing {
  parentIndex: ParentIndex;
  indexed: IndexedResource;
}

type Call = <Result>(ask: () => Promise<Result>) => Promise<Result>;

/** Decides whether what one kind's lists leave out is gone. Only the provider's "not found" for it proves that. */
export class Absences {
  #missingSince = new Map<string, number>();

  /** Takes what is gone out of the index, and gives the rest. */
  async confirm(kind: Kind, missing: Missing[], call: Call): Promise<Missing[]> {
    const now = performance.now();
    const since = new Map(missing.map(({ indexed: { key } }) => [key, this.#missingSince.get(key) ?? now]));
    this.#missingSince = since;
    const isMass =
      missing.length >= MASS || missing.some(({ parentIndex }) => isEmptied(parentIndex, missing));
    let doubts = 0;

    const isGone = async ({ parentIndex, indexed: { key, address } }: Missing): Promise<boolean> => {
      const missingFor = now - (since.get(key) ?? now);
      if (isMass && missingFor < SECOND_LOOK_MS) return false;
      const askedAt = logicalNow();
      const found = doubts < MOST_DOUBTS ? await read(kind, address.parent, address.id) : 'unknown';
      if (found === 'gone') {
        parentIndex.read(address.id, undefined, askedAt);
        return true;
      }
      doubts++;
      if (missingFor >= UNLISTED_EXPIRY_MS) parentIndex.forget(address.id);
      else if (found !== 'unknown') parentIndex.read(address.id, found, askedAt);
      return missingFor >= UNLISTED_EXPIRY_MS;
    };
    const gone = await Promise.all(missing.map((each) => call(() => isGone(each))));
    return missing.filter((_, index) => !gone[index]);
  }
}

const isEmptied = (parentIndex: ParentIndex, missing: Missing[]): boolean =>
  parentIndex.resources.size > 1 &&
  missing.filter((each) => each.parentIndex === parentIndex).length === parentIndex.resources.size;

function read(kind: Kind, parent: string, id: string): Promise<Stored | 'gone' | 'unknown'> {
  return kind
    .read(parent, id)
    .catch((error: unknown) => (isFailure(error, 'not-found') ? 'gone' : 'unknown'));
}
