import { Box, Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode, type RefObject } from 'react';
import type { Resource } from '#core/api/resources.ts';
import type { Change, Difference } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { replacedSecrets } from '#core/form/replaced-secrets.ts';
import { own } from '#core/json.ts';
import { useSetting } from '#src/components/form/state/context.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { showNotice } from './showNotice.ts';

const ChangeList = onDemand(async () => (await import('../review/ChangeList.tsx')).ChangeList);

interface Props {
  /** The resource as it was last read. */
  latest: Resource;
  gone: boolean;
  notice: RefObject<HTMLDivElement | null>;
}

function useTheirChanges({ document, secrets, secretVersions }: Resource): (Difference & Partial<Change>)[] {
  const schema = useSetting((setting) => setting.schema);
  const base = useSetting((setting) => setting.base);
  const opened = useSetting((setting) => ({ secrets: setting.secrets, marks: setting.secretVersions }));
  const differences = useMemo(() => diff(schema, base, document), [schema, base, document]);
  const replaced = replacedSecrets(schema, opened.marks, secretVersions).map((path) => {
    const given: Change['hidden'] = own(opened.secrets, path) ? 'replaced' : 'set';
    return { path, hidden: own(secrets, path) ? given : ('cleared' as const) };
  });
  return [...differences, ...replaced];
}

const action = (name: string, onClick: () => void): ReactNode => (
  <Button size="xs" variant="default" onClick={onClick}>
    {name}
  </Button>
);

/** A background refresh never touches the form. It only says what has happened to the resource. */
export function OutsideChangesNotice({
  latest,
  gone,
  notice,
  onCatchUp,
  onRecreate,
}: Props & { onCatchUp: () => void; onRecreate: () => void }): ReactNode {
  const schema = useSetting((setting) => setting.schema);
  const changes = useTheirChanges(latest);
  if (!gone && changes.length === 0) return null;
  return (
    <div ref={notice} tabIndex={-1}>
      {gone ? (
        <Notice
          tone="danger"
          role="alert"
          title={`${latest.name} has been deleted`}
          actions={action('Create it again', onRecreate)}
        >
          Your edits are still here, and can become a new resource.
        </Notice>
      ) : (
        <Notice
          tone="warning"
          role="status"
          title={`${latest.name} has changed since you opened it`}
          actions={action('Bring in their changes', onCatchUp)}
        >
          <p>Your edits are untouched. Changes to different fields merge by themselves when you save.</p>

          <Box mt={8}>
            <ChangeList schema={schema} changes={changes} />
          </Box>
        </Notice>
      )}
    </div>
  );
}

/** The notice is at the top of the form, where someone who has scrolled would miss it. */
export function OutsideChangesLink({ latest, gone, notice }: Props): ReactNode {
  const moved = useTheirChanges(latest).length > 0;
  if (!gone && !moved) return null;
  return (
    <button
      type="button"
      className="ff-text-button"
      data-tone={gone ? 'danger' : 'warning'}
      onClick={() => showNotice(notice)}
    >
      <TriangleAlert size={14} />
      {gone ? 'No longer exists' : 'Newer version'}
    </button>
  );
}
