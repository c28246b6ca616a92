import { Button, Stack } from '@mantine/core';
import { Download, GitPullRequest } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GitPlan } from '#core/api/git.ts';
import { counted } from '#core/form/words.ts';
import { joinWords } from '#core/validation/wording.ts';
import { download } from '#src/components/ui/download.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { FileDiff } from './FileDiff.tsx';
import { PlaceLink } from './PlaceLink.tsx';

const MOST_NAMED = 12;

export const downloadPatch = ({ fileName, text }: NonNullable<GitPlan['patch']>): void =>
  download(fileName, new Blob([text], { type: 'text/plain' }));

export function PatchButton({ onClick, loading }: { onClick: () => void; loading?: boolean }): ReactNode {
  return (
    <Button
      variant="default"
      size="xs"
      leftSection={<Download size={13} />}
      loading={loading}
      onClick={onClick}
    >
      Download patch
    </Button>
  );
}

export function Others({ names }: { names: string[] }): ReactNode {
  return (
    <ul className="ff-bullets">
      {names.slice(0, MOST_NAMED).map((name) => (
        <li key={name}>{name}</li>
      ))}
      {names.length > MOST_NAMED && <li>and {counted(names.length - MOST_NAMED, 'other')}</li>}
    </ul>
  );
}

export function AlsoChanges({ names, files = [] }: { names: string[]; files?: string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <Notice tone="warning" title={`Others share ${joinWords(files, 'and', 3) || 'an edited file'}`}>
      <p>These change too, and the nodes, costs and policies here leave them out:</p>
      <Others names={names} />
    </Notice>
  );
}

/** What a write does to its files, or why it cannot be made there. */
export function FileChanges({
  git: { place, obstacle, files, alsoChanges, sharedFiles, patch },
}: {
  git: GitPlan;
}): ReactNode {
  const patchButton = patch && <PatchButton onClick={() => downloadPatch(patch)} />;
  if (obstacle !== undefined) {
    return (
      <Notice title="No pull request can be opened" actions={patchButton}>
        <p>{obstacle}</p>
        {alsoChanges.length > 0 && <Others names={alsoChanges} />}
        {place && (
          <p>
            Change it by hand at <PlaceLink place={place} />.
          </p>
        )}
      </Notice>
    );
  }
  return (
    <Stack component="section" gap={10} aria-label="Changes in Git">
      <div className="ff-line">
        <GitPullRequest size={15} className="ff-dim" />
        <p>
          {counted(files.length, 'file')} in <b>{place?.repository}</b>{' '}
          <span className="ff-dim">on {place?.branch}</span>
        </p>
        {patchButton}
      </div>
      {files.map((file) => (
        <FileDiff key={file.path} {...file} />
      ))}
      <AlsoChanges names={alsoChanges} files={sharedFiles} />
    </Stack>
  );
}
