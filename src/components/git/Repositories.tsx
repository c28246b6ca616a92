import { Stack } from '@mantine/core';
import { GitPullRequest } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeItem } from '#core/api/changes.ts';
import { counted } from '#core/form/words.ts';
import { groupBy, unique } from '#core/machines/collections.ts';
import { Section } from '#src/components/ui/Section.tsx';
import { ShowMore } from '#src/components/ui/ShowMore.tsx';
import { AlsoChanges } from './FileChanges.tsx';
import { FileDiff } from './FileDiff.tsx';

const FIRST_FILES = 4;

/** The files that the items of a change edit, under the repository whose pull request carries them. */
export function Repositories({ items }: { items: ChangeItem[] }): ReactNode {
  const plans = items.flatMap(({ plan, state }) =>
    plan?.git && plan.git.obstacle === undefined && state !== 'skipped' ? plan.git : [],
  );
  if (plans.length === 0) return null;
  return (
    <Section title="In Git">
      {[...groupBy(plans, ({ place }) => `${place?.repository} ${place?.branch}`)].map(([key, same]) => {
        // Items that share a base make the same edit.
        const files = [
          ...new Map(same.flatMap((plan) => plan.files).map((file) => [`${file.path} ${file.diff}`, file])),
        ];
        return (
          <Stack key={key} gap={10}>
            <div className="ff-line">
              <GitPullRequest size={15} className="ff-dim" />
              <p>
                {counted(unique(files.map(([, { path }]) => path)).length, 'file')} in{' '}
                <b>{same[0].place?.repository}</b> <span className="ff-dim">on {same[0].place?.branch}</span>
              </p>
            </div>
            <ShowMore items={files} first={FIRST_FILES}>
              {(shown) => shown.map(([id, file]) => <FileDiff key={id} {...file} />)}
            </ShowMore>
            <AlsoChanges
              names={unique(same.flatMap(({ alsoChanges }) => alsoChanges))}
              files={unique(same.flatMap(({ sharedFiles = [] }) => sharedFiles))}
            />
          </Stack>
        );
      })}
    </Section>
  );
}
