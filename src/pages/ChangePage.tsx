import { Button, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { messageOf } from '#src/api/error.ts';
import { useSession } from '#src/api/queries.ts';
import { ChangeActions } from '#src/components/changes/ChangeActions.tsx';
import classes from '#src/components/changes/ChangePage.module.css';
import { ChangeReview } from '#src/components/changes/ChangeReview.tsx';
import { isStoppedByClosing } from '#src/components/changes/items.ts';
import { Planning } from '#src/components/changes/Planning.tsx';
import { StateBadge } from '#src/components/changes/StateBadge.tsx';
import { Decisions } from '#src/components/changes/Decisions.tsx';
import { useLiveChange } from '#src/components/changes/useLiveChange.ts';
import { PullRequests } from '#src/components/git/PullRequests.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { keepFocus } from '#src/components/ui/keepFocus.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';

export function ChangePage(): ReactNode {
  const { change = '' } = useParams();
  const session = useSession().data;
  // What a change shows and allows depends on who looks, and in the sandbox that can change on the spot.
  return (
    <div ref={keepFocus} style={{ display: 'contents' }}>
      {session && <OneChange key={`${change} ${session.viewingAs}`} id={change} />}
    </div>
  );
}

function OneChange({ id }: { id: string }): ReactNode {
  const { change, error, isBehind, isOutdated, planning, progress, replan } = useLiveChange(id);
  if (!change) {
    if (error) return <ErrorState page title="This change cannot be shown" error={error} onRetry={replan} />;
    return (
      <>
        <PageHeader title="Change" />
        <Planning progress={progress} />
      </>
    );
  }

  const isAtRest = ['proposed', 'ready', 'stopped'].includes(change.state);
  const unready = planning ? 'It is being planned again.' : isOutdated ? 'Plan it again first.' : undefined;
  const trouble = error
    ? `It could not be read again. ${messageOf(error)}`
    : isBehind && 'The gateway does not answer.';
  return (
    <>
      <PageHeader
        eyebrow="Change"
        title={change.title}
        badge={<StateBadge change={change} />}
        description={
          <>
            {isAtRest ? 'Planned against what the providers hold' : 'Shown as it was last planned'},{' '}
            <RelativeTime at={change.plannedAt} />.
          </>
        }
        actions={
          (isAtRest || Boolean(error)) && (
            <Button variant="default" loading={planning} onClick={replan}>
              Plan again
            </Button>
          )
        }
      />
      <div className={classes.columns}>
        <Decisions change={isStoppedByClosing(change) ? { ...change, stopped: undefined } : change} />
        <Stack>
          {trouble && (
            <Notice tone="warning" role="alert" title="This page may be behind">
              {trouble}
            </Notice>
          )}
          {isOutdated && (
            <Notice tone="warning" role="alert" title="This is no longer what the change would do">
              A resource has changed since this page was planned. Plan it again to see how.
            </Notice>
          )}
          <PullRequests change={change} />
          <ChangeReview change={change} />
        </Stack>
      </div>
      <ChangeActions change={change} unready={unready} onDecided={replan} />
    </>
  );
}
