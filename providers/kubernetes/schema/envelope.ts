import type { Pointer } from '#core/pointer.ts';
import type { Section } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, map, text } from '../../kit/schema.ts';
import type { ResourceType } from '../client/discovery.ts';

export const LABELS_SECTION: Section = {
  title: 'Labels and annotations',
  description: 'On this resource itself.',
  fields: ['/metadata/labels', '/metadata/annotations'],
  folded: true,
};

export const nameFields = ({ namespaced }: ResourceType): Pointer[] =>
  namespaced ? ['/metadata/name', '/metadata/namespace'] : ['/metadata/name'];

/** What every document holds besides its kind's own fields. Validation knows the syntax of names and labels. */
export function envelope({ namespaced }: ResourceType): Record<string, Schema> {
  const name = text('Name', 'Lower-case letters, digits, dashes and dots.', {
    'x-immutable': 'Kubernetes cannot rename a resource.',
  });
  const namespace = text('Namespace', '', {
    'x-immutable': 'A resource stays in its namespace.',
  });
  const labels = map(
    'Labels',
    'For selecting and grouping.',
    { type: 'string' },
    { ui: { itemName: 'label' } },
  );
  const annotations = map(
    'Annotations',
    'Notes for people and tools. Controllers keep some of their own here.',
    { type: 'string' },
    { ui: { itemName: 'annotation' } },
  );
  return {
    apiVersion: text('API version', '', { ui: { widget: 'hidden' } }),
    kind: text('Kind', '', { ui: { widget: 'hidden' } }),
    metadata: block(
      'Metadata',
      '',
      { name, ...(namespaced && { namespace }), labels, annotations },
      { required: ['name'], ui: { inline: true } },
    ),
  };
}
