import { ProviderError } from './errors.ts';

export interface Page<Item> {
  items: Item[];
  /** The next page's cursor. An empty or missing one ends the list. */
  next?: string | null;
}

/** Every item of a paged list. A cursor that comes twice is an error, since the list would never end. */
export async function allPages<Item>(
  what: string,
  readPage: (cursor: string | undefined) => Promise<Page<Item>>,
): Promise<Item[]> {
  const pages = [await readPage(undefined)];
  const seen = new Set<string>();
  for (let cursor = pages[0]?.next; cursor; cursor = pages.at(-1)?.next) {
    if (seen.has(cursor)) throw new ProviderError('bad-reply', `${what} keeps returning the same page.`);
    seen.add(cursor);
    pages.push(await readPage(cursor));
  }
  return pages.flatMap(({ items }) => items);
}
