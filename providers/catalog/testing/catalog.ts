import type { Cloud, Machine } from '#core/machines/catalog.ts';
import { machineOf, priceBook } from '../catalog.ts';
import type { CloudPrices } from '../lists.ts';

export function buildCatalog(cloud: Cloud, loaded?: CloudPrices, only?: string[]): Machine[] {
  const book = priceBook(cloud, loaded);
  return book.types.map((type) => machineOf(book, type, only));
}
