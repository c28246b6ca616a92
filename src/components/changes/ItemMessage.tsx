import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import { useSchema } from '#src/api/queries.ts';
import { withFieldNames } from '#src/components/form/nameOfField.ts';
import { placeOf } from './items.ts';

/** What the gateway says about an item, with its fields named as in the form. */
export function ItemMessage({ item, text = '' }: { item: ChangeItem; text: string | undefined }): ReactNode {
  const schema = useSchema(placeOf(item));
  return schema ? withFieldNames(schema, text) : text;
}
