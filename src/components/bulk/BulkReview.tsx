import { Button, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMemo, useState, type ReactNode } from 'react';
import type { Delivery, NewChange, StoredChange } from '#core/api/changes.ts';
import { LONGEST_TITLE } from '#core/bulk/limits.ts';
import { counted } from '#core/form/words.ts';
import { usePlannedChange } from '#src/api/changes.ts';
import { messageOf } from '#src/api/error.ts';
import { ChangeReview } from '#src/components/changes/ChangeReview.tsx';
import { Planning } from '#src/components/changes/Planning.tsx';
import { useAcknowledgement } from '#src/components/changes/useAcknowledgement.tsx';
import { WaveList } from '#src/components/changes/WaveList.tsx';
import { withOwnerAdvice } from '#src/components/git/ownerAdvice.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { GuardedButton } from '#src/components/ui/GuardedButton.tsx';
import { Notice } from '#src/components/ui/Notice.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import { LabelledSegments } from './LabelledSegments.tsx';
import { inOrder, ordersOf, stageOf, type Target } from './order.ts';
import type { Choices } from './useChoices.ts';
import { useStoreChange } from './useStoreChange.ts';
import { WaveFields } from './WaveFields.tsx';
import { brokenBetween, inWaves, parseWaves } from './waves.ts';

/** Several drops in a row are planned once. */
const REPLAN_DELAY = 500;

const NOT_IN_GIT = 'None of these resources has a file in Git that a pull request could edit.';

const TO_GIT = 'To change the files instead, choose “As pull requests” above.';

type Content = Pick<NewChange, 'items' | 'resources' | 'edits' | 'delivery'>;

interface Props {
  /** The start of its title. */
  words: string;
  targets: Target[];
  /** The change's content, for the addresses that have not been dropped, in their order. */
  contentFor: (kept: string[]) => Content;
  choices: Choices;
  back: { label: string; go: () => void };
}

/** The review of a change that is not stored yet. */
export function BulkReview({ words, targets, contentFor, choices, back }: Props): ReactNode {
  const { dropped, choose } = choices;
  const orders = useMemo(() => ordersOf(targets), [targets]);
  const order = orders.find(({ label }) => label === choices.first) ?? orders[0];
  const addresses = useMemo(() => inOrder(targets, order).map(({ address }) => address), [targets, order]);
  const owners = new Map(targets.map(({ address, owner }) => [address, owner]));
  const hasFile = (address: string): boolean => owners.get(address)?.line !== undefined;
  const belongInGit = (some: string[]): boolean =>
    some.every((address) => owners.get(address)) && some.some(hasFile);
  const [isForGit, setForGit] = useState(() => belongInGit(addresses));
  const delivery = choices.delivery ?? (isForGit ? 'pull-request' : 'provider');
  const [droppedInPlan] = useDebouncedValue(dropped, REPLAN_DELAY);
  const kept = addresses.filter((address) => !dropped.includes(address));
  const planned = addresses.filter((address) => !droppedInPlan.includes(address));
  // A change of no items would be refused.
  const content = contentFor(planned.length > 0 ? planned : addresses);
  const { query, progress } = usePlannedChange('changes', { title: 'Review', ...content, delivery });
  // Never show a plan that was made for the other delivery.
  const data = query.data?.delivery === delivery || choices.delivery ? query.data : undefined;
  // Only the plan tells which of the resources would change.
  const changing = data?.items.filter(({ state }) => state !== 'skipped').map(({ resource }) => resource);
  if (!isForGit && dropped.length === 0 && belongInGit(changing ?? [])) setForGit(true);
  const backButton = (
    <Button variant="default" onClick={back.go}>
      {back.label}
    </Button>
  );
  if (!data || query.error) {
    return (
      <Stack>
        {query.error ? (
          <ErrorState error={query.error} onRetry={query.refetch} />
        ) : (
          <Planning progress={progress} />
        )}
        <div className="ff-actions">{backButton}</div>
      </Stack>
    );
  }

  const isKept = new Set(kept);
  const items = data.items
    .filter(({ resource }) => isKept.has(resource))
    .map((item) =>
      item.plan && hasFile(item.resource)
        ? { ...item, plan: withOwnerAdvice(item.plan, (warning) => `${warning} ${TO_GIT}`) }
        : item,
    );
  const change = { ...data, items };
  // One that is skipped here may still count: its file can differ from what is live.
  const noneInGit = delivery === 'provider' && !kept.some(hasFile);
  return (
    <Stack>
      <LabelledSegments<Delivery>
        label="Send it"
        value={delivery}
        options={[
          { value: 'provider', label: 'To the providers' },
          { value: 'pull-request', label: 'As pull requests', disabled: noneInGit },
        ]}
        description={noneInGit ? NOT_IN_GIT : undefined}
        onChange={(chosen) => choose({ delivery: chosen })}
      />
      <ChangeReview
        change={change}
        onDrop={(items) => choose({ dropped: [...dropped, ...items.map(({ resource }) => resource)] })}
      />
      {kept.length < addresses.length && (
        <p className="ff-dim">
          {counted(addresses.length - kept.length, 'item')} dropped.{' '}
          <Button variant="default" size="compact-xs" onClick={() => choose({ dropped: [] })}>
            Put back
          </Button>
        </p>
      )}
      <Sending
        words={words}
        change={change}
        content={{ ...contentFor(kept), delivery }}
        choices={choices}
        isPlanning={dropped !== droppedInPlan || query.isFetching}
        onOutdated={query.refetch}
        stages={new Map(targets.map((target) => [target.address, stageOf(target, order)]))}
        orderField={
          orders.length > 1 && (
            <NativeSelect
              label="Goes first"
              maw={400}
              data={orders.map(({ label }) => label)}
              value={order.label}
              onChange={({ target }) => choose({ first: target.value })}
            />
          )
        }
        backButton={backButton}
      />
    </Stack>
  );
}

interface SendingProps {
  words: string;
  change: StoredChange;
  content: Content;
  choices: Choices;
  isPlanning: boolean;
  onOutdated: () => unknown;
  /** By address. No wave holds two. */
  stages: Map<string, number>;
  orderField: ReactNode;
  backButton: ReactNode;
}

function Sending({
  words,
  change,
  content,
  choices,
  isPlanning,
  onOutdated,
  stages,
  orderField,
  backButton,
}: SendingProps): ReactNode {
  const sent = change.items.filter(({ state }) => state !== 'skipped');
  const count = sent.length;
  const title = choices.title ?? `${words} in ${counted(count, 'resource')}`.slice(0, LONGEST_TITLE);
  const isDirect = content.delivery === 'provider';
  const { waves: typed, faults } = count > 1 && isDirect ? parseWaves(choices.waves) : {};
  const sound = sent.filter(({ state }) => state !== 'failed');
  const waves = typed && {
    ...typed,
    sizes: brokenBetween(
      sound.map(({ resource }) => stages.get(resource)),
      typed.sizes,
    ),
  };
  const acknowledgement = useAcknowledgement(change, isPlanning);
  const store = useStoreChange(onOutdated);
  const send = (apply: boolean): void =>
    store.mutate({ apply, change: { ...content, title, waves, digest: change.digest } });

  const unready = [
    count === 0 && 'No resource would change.',
    isPlanning && 'It is being planned again.',
    change.denied.propose,
    title.trim() === '' && 'Give it a title first.',
    faults && 'Mend the waves first.',
  ].find((reason) => typeof reason === 'string');
  const mayApply = change.denied.apply === undefined;
  const isBusy = (apply: boolean): boolean =>
    (store.isPending || store.isSuccess) && store.variables.apply === apply;
  return (
    <>
      {count > 0 && (
        <Section title="How it goes out">
          <Stack>
            <TextInput
              label="Title"
              maxLength={LONGEST_TITLE}
              value={title}
              onChange={({ target }) => choices.choose({ title: target.value })}
            />
            {count > 1 && isDirect && (
              <>
                <WaveFields value={choices.waves} onChange={(edited) => choices.choose({ waves: edited })} />
                {orderField}
                {waves && (
                  <WaveList
                    waves={inWaves(sound, waves.sizes).map((items, index) => ({ number: index + 1, items }))}
                  />
                )}
              </>
            )}
            {change.approvalReasons.length > 0 && (
              <Notice title="It needs an approval">
                {change.approvalReasons.join(' ')} {change.approvers}
              </Notice>
            )}
          </Stack>
        </Section>
      )}
      <div className="ff-actions">
        {(store.error ?? (count > 0 && !isPlanning && change.denied.propose)) && (
          <Notice tone="danger" role="alert">
            {store.error ? messageOf(store.error) : change.denied.propose}
          </Notice>
        )}
        <Stack gap={8} mr="auto">
          {mayApply ? acknowledgement.checkbox : acknowledgement.warning}
        </Stack>
        {backButton}
        <GuardedButton
          variant={mayApply ? 'default' : undefined}
          denied={unready}
          disabled={isBusy(true)}
          loading={isBusy(false)}
          onClick={() => send(false)}
        >
          Propose
        </GuardedButton>
        {mayApply && (
          <GuardedButton
            color={acknowledgement.checkbox ? 'red' : undefined}
            denied={unready ?? acknowledgement.missing}
            disabled={isBusy(false)}
            loading={isBusy(true)}
            onClick={() => send(true)}
          >
            {isDirect ? 'Apply' : 'Open pull request'}
          </GuardedButton>
        )}
      </div>
    </>
  );
}
