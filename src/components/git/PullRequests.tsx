import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { GitMerge, GitPullRequest, GitPullRequestClosed } from 'lucide-react';
import type { ReactNode } from 'react';
import { segments } from '#core/address.ts';
import type { ChangeItem, StoredChange } from '#core/api/changes.ts';
import type { PullRequest } from '#core/api/git.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { groupBy } from '#core/machines/collections.ts';
import { useGateway } from '#src/api/context.ts';
import { useRefreshAll, useSession } from '#src/api/queries.ts';
import { Badge, type Tone } from '#src/components/ui/Badge.tsx';
import { ErrorNotice } from '#src/components/ui/Notice.tsx';
import { RequestLink } from './PlaceLink.tsx';

const ICONS = { open: GitPullRequest, merged: GitMerge, closed: GitPullRequestClosed };

function progressOf(
  { state, conflicts }: PullRequest,
  items: ChangeItem[],
): { label?: string; tone?: Tone; words: string } {
  if (state === 'closed') return { words: 'It was closed without being merged, so it changed nothing.' };
  if (state === 'open') {
    const words = conflicts
      ? 'Its host cannot merge it as it is: it may have a conflict.'
      : 'Nothing changes until it is merged.';
    return { label: 'Open', tone: conflicts ? 'warning' : 'info', words };
  }
  const live = items.filter((item) => item.state === 'applied').length;
  if (live === items.length)
    return { label: 'Live', tone: 'success', words: 'It is merged, and has arrived.' };
  const words =
    live === 0
      ? 'It is not live yet.'
      : `${formatCount(live)} of ${counted(items.length, 'resource')} show it so far.`;
  return { label: 'Merged', tone: 'accent', words };
}

/** A change's pull requests, from open to live. */
export function PullRequests({ change }: { change: StoredChange }): ReactNode {
  const requests = groupBy(change.items, ({ pullRequest }) => pullRequest?.url);
  requests.delete(undefined);
  if (requests.size === 0) return null;
  return (
    <Stack component="section" gap={10} aria-label="Pull requests">
      {[...requests].map(
        ([url, items]) =>
          items[0].pullRequest && <Request key={url} request={items[0].pullRequest} items={items} />,
      )}
    </Stack>
  );
}

function Request({ request, items }: { request: PullRequest; items: ChangeItem[] }): ReactNode {
  const { number, state, sandbox } = request;
  const { label, tone, words } = progressOf(request, items);
  const Icon = ICONS[state];
  return (
    <div className="ff-card">
      <div className="ff-line" role="status">
        <Icon size={16} className="ff-dim" />
        <p>
          <b>
            <RequestLink request={request} />
          </b>
          <br />
          <span className="ff-dim">{words}</span>
        </p>
        {label && <Badge tone={tone}>{label}</Badge>}
      </div>
      {sandbox && state === 'open' && <SandboxReviewer number={number} />}
    </div>
  );
}

/** In the sandbox, one person plays the Git host's part too. */
function SandboxReviewer({ number }: { number: number }): ReactNode {
  const gateway = useGateway();
  const isEditor = useSession().data?.role === 'editor';
  const decision = useMutation({
    mutationFn: (what: 'merge' | 'close') =>
      gateway.request('POST', `sandbox/pull-requests/${segments(String(number), what)}`, { body: {} }),
    onSuccess: useRefreshAll(),
  });
  if (!isEditor) return null;
  return (
    <>
      <div className="ff-line">
        <p className="ff-dim">The sandbox's repository has no pages. Play its reviewer here.</p>
        <Group gap={8}>
          {(['close', 'merge'] as const).map((what) => (
            <Button
              key={what}
              variant="default"
              size="xs"
              disabled={decision.isPending}
              loading={decision.isPending && decision.variables === what}
              onClick={() => decision.mutate(what)}
            >
              {what === 'merge' ? 'Merge it' : 'Close it'}
            </Button>
          ))}
        </Group>
      </div>
      <ErrorNotice error={decision.error} />
    </>
  );
}
