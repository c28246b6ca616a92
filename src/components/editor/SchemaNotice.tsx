import { Button } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { KindDescription } from '#core/api/kinds.ts';
import type { Schema } from '#core/schema/types.ts';
import { useDocumentForm, useSetting } from '#src/components/form/state/context.ts';
import { Notice } from '#src/components/ui/Notice.tsx';

/** Suggestions come and go with the cluster; they are no change of the rules. */
const rulesOf = (schema: Schema): string =>
  JSON.stringify(schema, (key, value: unknown) => (key === 'x-ui' ? undefined : value));

/** Says so when the kind's schema changes while the form is open, as it does when a CRD is upgraded. */
export function SchemaNotice({ kind }: { kind: KindDescription }): ReactNode {
  const form = useDocumentForm();
  const schema = useSetting((state) => state.schema);
  const changed = useMemo(
    () => schema !== kind.schema && rulesOf(schema) !== rulesOf(kind.schema),
    [schema, kind.schema],
  );
  if (!changed) return null;

  function adopt(): void {
    form.rebase({ ...form.state, schema: kind.schema, hints: kind.hints });
  }
  const action = (
    <Button size="xs" variant="default" onClick={adopt}>
      Use the new schema
    </Button>
  );
  return (
    <Notice tone="warning" role="status" title={`The schema of ${kind.title} has changed`} actions={action}>
      This form still shows the old one, and the review checks against the new one. Your edits are kept either
      way.
    </Notice>
  );
}
