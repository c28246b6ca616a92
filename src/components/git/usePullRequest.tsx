import { Button, TextInput } from '@mantine/core';
import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import type { NewChange, NewItem, StoredChange } from '#core/api/changes.ts';
import type { Resource } from '#core/api/resources.ts';
import type { Plan } from '#core/api/writes.ts';
import { LONGEST_TITLE } from '#core/bulk/limits.ts';
import { requestChange } from '#src/api/changes.ts';
import { useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { readKey } from '#src/api/queries.ts';
import { itemFor, type Write } from '#src/api/writes.ts';
import { useToast } from '#src/app/toasts.tsx';
import { useStoreChange } from '#src/components/bulk/useStoreChange.ts';
import type { Consent } from '#src/components/review/parts.tsx';
import { mustPropose } from '#src/components/review/WriteButtons.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { downloadPatch, FileChanges, PatchButton } from './FileChanges.tsx';
import { OpenRequests } from './OpenRequests.tsx';
import { withOwnerAdvice } from './ownerAdvice.ts';

interface Options {
  request: Write;
  /** The plan of the direct write, once there is something to send. */
  plan: Plan | undefined;
  suggestedTitle: string;
  consent: Consent;
  onStored: () => void;
}

export interface PullRequestOffer {
  /** The requests that are open already. They open the review. */
  others: ReactNode;
  /** The files' diff, or why there is none. */
  files: ReactNode;
  /** The request's title or, for a resource with no known owner, the patch. It closes the review. */
  fields: ReactNode;
  /** Absent when no pull request can be opened, or not yet by this person. */
  button?: (ready: boolean) => ReactNode;
  /** Absent when no pull request can be opened. */
  proposeButton?: (ready: boolean) => ReactNode;
  /** The direct write's plan, as it reads beneath the files' diff. */
  plan?: Plan;
  sending: boolean;
}

/** The parts of a review that send the edit as a pull request to the file that owns the resource. */
export function usePullRequest({
  request,
  plan,
  suggestedTitle,
  consent,
  onStored,
}: Options): PullRequestOffer {
  const gateway = useGateway();
  const toast = useToast();
  const isUpdate = request.method === 'PUT' && plan !== undefined;
  // The editor has read it already.
  const resource = useQuery<Resource>({ queryKey: readKey(request.path), enabled: false }).data;
  const owner = resource?.owner;
  const content: Omit<NewChange, 'title'> = {
    delivery: 'pull-request',
    items: [{ ...request.body, ...itemFor(request), options: plan?.options } as NewItem],
  };
  const dryRun = (): Promise<StoredChange> =>
    requestChange(gateway, 'POST', 'changes', {
      body: { title: 'Review', ...content },
      query: { dryRun: true },
    });
  // The key leaves the body out, and nothing is kept afterwards: a draft may hold a secret.
  const planned = useQuery({
    queryKey: ['pull request', useId(), plan?.changeDigest],
    queryFn: isUpdate && owner ? dryRun : skipToken,
    staleTime: 'static',
    gcTime: 0,
    retry: false,
  });
  const store = useStoreChange(planned.refetch, onStored);
  const patch = useMutation({
    mutationFn: dryRun,
    onSuccess({ items: [item] }) {
      if (item?.plan?.git?.patch) downloadPatch(item.plan.git.patch);
      else toast(`There is no patch for this. ${item?.reason ?? ''}`, 'danger');
    },
    onError: (error) => toast(messageOf(error), 'danger'),
  });
  const [typedTitle, setTitle] = useState<string>();
  const title = typedTitle ?? suggestedTitle.slice(0, LONGEST_TITLE);

  const others = owner && <OpenRequests resource={resource} inReview />;
  const none = { others, files: null, fields: null, sending: false };
  if (!isUpdate) return none;
  if (!owner) {
    const fields = (
      <div>
        <PatchButton loading={patch.isPending} onClick={() => patch.mutate()} />
      </div>
    );
    return { ...none, fields };
  }
  if (planned.isPending) {
    // What it would propose is not known yet.
    const proposeButton = (): ReactNode => (
      <Button variant="default" disabled>
        Propose
      </Button>
    );
    return { ...none, files: <Loading rows={2} />, proposeButton };
  }
  const change = planned.data;
  const git = change?.items[0]?.plan?.git;
  if (git?.obstacle !== undefined) return { ...none, files: <FileChanges git={git} /> };
  if (!change || !git || change.denied.propose !== undefined) {
    const again = (
      <Button variant="default" size="xs" loading={planned.isFetching} onClick={() => void planned.refetch()}>
        Try again
      </Button>
    );
    const files = (
      <Notice title="No pull request can be opened" actions={again}>
        {planned.error ? messageOf(planned.error) : change?.items[0]?.reason}
      </Notice>
    );
    return { ...none, files };
  }

  const mayOpen = change.denied.apply === undefined;
  const sending = store.isPending || store.isSuccess;
  const send = (apply: boolean): void =>
    store.mutate({
      apply,
      change: { ...content, title, note: consent.note.trim() || undefined, digest: change.digest },
    });
  const buttonTo =
    (apply: boolean, label: string) =>
    (ready: boolean): ReactNode => (
      <Button
        variant={mayOpen && !apply ? 'default' : undefined}
        loading={sending && store.variables.apply === apply}
        disabled={!ready || planned.isFetching || title.trim() === '' || (apply && !consent.given)}
        onClick={() => send(apply)}
      >
        {label}
      </Button>
    );
  const waitsFor =
    change.approvalReasons.length > 0 ? 'approved the change and applied it' : 'applied the change';
  return {
    others,
    // Without "Apply", there is nothing to warn of.
    plan: withOwnerAdvice(plan, (warning) =>
      mustPropose(plan)
        ? undefined
        : `This concerns only “Apply”, which bypasses Git, and not the pull request. ${warning}`,
    ),
    files: <FileChanges git={git} />,
    fields: (
      <>
        <TextInput
          label="Pull request title"
          description={!mayOpen && `It is opened once someone has ${waitsFor}.`}
          maxLength={LONGEST_TITLE}
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
        {store.error && (
          <Notice tone="danger" role="alert" title="No pull request was opened">
            {messageOf(store.error)}
          </Notice>
        )}
      </>
    ),
    button: mayOpen ? buttonTo(true, 'Open pull request') : undefined,
    proposeButton: buttonTo(false, 'Propose'),
    sending,
  };
}
