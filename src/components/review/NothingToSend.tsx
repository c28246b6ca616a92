import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan } from '#core/api/writes.ts';
import { labelsAlong } from '#core/form/field.ts';
import type { Schema } from '#core/schema/types.ts';
import { joinWords } from '#core/validation/wording.ts';
import { Notice } from '#src/components/ui/Notice.tsx';

interface Props {
  schema: Schema;
  plan: Plan;
  /** False when an import, a copy or a revert could not bring everything into the draft. */
  isWhole: boolean;
  onOutdated: () => void;
}

/** The review of a draft that would send nothing. Only sometimes does that mean that the provider holds it. */
export function NothingToSend({
  schema,
  plan: { differsAt = [], unsettled },
  isWhole,
  onOutdated,
}: Props): ReactNode {
  const doubt = unsettled.length > 0 && ' An earlier write got no answer, and may still land.';
  if (differsAt.length > 0) {
    const labels = new Set(differsAt.map((path) => labelsAlong(schema, path).at(-1) ?? path));
    const bringIn = (
      <Button size="xs" variant="default" onClick={onOutdated}>
        Bring in the newer version
      </Button>
    );
    return (
      <Notice tone="warning" role="status" title="Your form is out of date" actions={bringIn}>
        The provider holds something else for {joinWords([...labels], 'and', 10)}. A save sends only what
        differs from the version that you opened, so nothing would be sent.{doubt}
      </Notice>
    );
  }
  return (
    <Notice
      tone={doubt ? 'warning' : 'info'}
      role="status"
      title={isWhole ? 'No changes' : 'Nothing to send yet'}
    >
      {isWhole
        ? 'The provider already holds exactly this, so there is nothing to send.'
        : 'The provider already holds this draft. What was not carried over into it may still differ.'}
      {doubt}
    </Notice>
  );
}
