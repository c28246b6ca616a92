import { Button, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { LONGEST_TITLE } from '#core/bulk/limits.ts';
import type { Plan } from '#core/api/writes.ts';
import { isDenied, needsApproval } from '#core/policies.ts';
import { useSession } from '#src/api/queries.ts';
import type { PlannedWrite } from '#src/api/writes.ts';
import { useOpenProposal } from '#src/components/changes/useOpenProposal.ts';
import type { Consent } from './parts.tsx';

export const mustPropose = ({ policies, applyDenied }: Plan): boolean =>
  applyDenied !== undefined || needsApproval(policies);

/** Safari ends a composition before the Enter that confirms it, which only its key code gives away. */
const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

interface Props {
  write: PlannedWrite;
  consent: Consent;
  /** The plan is current and has no error, and whatever else the dialog asks for is given. */
  ready: boolean;
  /** The name of the button that writes. Without one there is no such button yet. */
  label: string | undefined;
  danger: boolean;
  suggestedTitle: string;
  /** Becomes the main button, and makes the one that writes secondary. */
  mainButton?: (ready: boolean) => ReactNode;
  /** Takes the place of proposing the write itself. */
  proposeButton?: (ready: boolean) => ReactNode;
  /** The button that closes the dialog or goes back. */
  cancel: ReactNode;
  /** Back must not return to the page beneath. */
  leavesForGood?: boolean;
  /** The change is stored, and its page is about to open. */
  onProposed: () => void;
}

/** How every review ends: write now, or propose it. Where an approval is needed, proposing is the only way on. */
export function WriteButtons(props: Props): ReactNode {
  const { write, consent, label, danger, suggestedTitle, mainButton, cancel, leavesForGood, onProposed } =
    props;
  const { proposeButton } = props;
  const { plan, sending } = write;
  const role = useSession().data?.role;
  const openProposal = useOpenProposal({ replace: leavesForGood });
  const [isNaming, setNaming] = useState(false);
  const [typedTitle, setTitle] = useState<string>();
  const title = typedTitle ?? suggestedTitle.slice(0, LONGEST_TITLE);
  const isForbidden = plan !== undefined && isDenied(plan.policies);
  const ready = props.ready && !isForbidden;
  const onlyPropose = plan ? mustPropose(plan) : role === 'proposer';

  if (isNaming && !proposeButton) {
    const canSend = ready && title.trim() !== '';
    const send = (): void => {
      if (!canSend) return;
      write.propose({ title, note: consent.note }, (change) => {
        onProposed();
        openProposal(change);
      });
    };
    return (
      <div key="naming" className="ff-actions">
        <TextInput
          label="Title"
          description="Names the change in the inbox. Nothing is written until someone applies it."
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that was just pressed
          autoFocus
          maxLength={LONGEST_TITLE}
          value={title}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTitle(target.value)}
          onKeyDown={({ key, repeat, nativeEvent }) =>
            key === 'Enter' && !repeat && !isComposing(nativeEvent) && send()
          }
        />
        <Button variant="default" disabled={sending} onClick={() => setNaming(false)}>
          Back
        </Button>
        {/* The second half of a double click on the first "Propose" lands here. */}
        <Button loading={sending} disabled={!canSend} onClick={({ detail }) => detail < 2 && send()}>
          Propose
        </Button>
      </div>
    );
  }
  return (
    <div className="ff-actions">
      {!onlyPropose && !isForbidden && consent.checkbox}
      {cancel}
      {proposeButton?.(ready && !sending)}
      {plan && !proposeButton && (
        <Button
          variant={onlyPropose ? undefined : 'default'}
          disabled={!ready || sending}
          onClick={() => setNaming(true)}
        >
          Propose
        </Button>
      )}
      {!onlyPropose && label !== undefined && (
        <Button
          variant={mainButton && 'default'}
          color={danger ? 'red' : undefined}
          loading={sending}
          disabled={!ready || !consent.given}
          onClick={() => write.send(consent.note)}
        >
          {label}
        </Button>
      )}
      {mainButton?.(ready && !sending)}
    </div>
  );
}
