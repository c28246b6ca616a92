import { useEffect, useEffectEvent, type ReactNode, type RefObject } from 'react';
import { useBlocker } from 'react-router';
import type { Place } from '#core/address.ts';
import { useHostEvents } from '#src/app/host.ts';
import { hasUnsavedWork } from '#src/components/form/state/changes.ts';
import { useDocumentForm, useFormPart } from '#src/components/form/state/context.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';

const LeaveDialog = onDemand(async () => (await import('./LeaveDialog.tsx')).LeaveDialog);

interface Props {
  address: Place;
  /** True once the edits are saved, and leaving loses nothing. */
  released: RefObject<boolean>;
  onDiscard: () => void;
}

/** Asks before unsaved edits are left behind, and tells a host page when there are any. */
export function LeaveGuard({ address, released, onDiscard }: Props): ReactNode {
  const { emit } = useHostEvents();
  const form = useDocumentForm();
  const dirty = useFormPart(() => hasUnsavedWork(form));
  const blocker = useBlocker(
    ({ currentLocation: from, nextLocation: to }) =>
      dirty && !released.current && from.pathname + from.search !== to.pathname + to.search,
  );

  const announce = useEffectEvent((isDirty: boolean) => emit('dirty', address, { dirty: isDirty }));
  useEffect(() => {
    if (!dirty) return undefined;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    LeaveDialog.preload();
    announce(true);
    return () => {
      removeEventListener('beforeunload', ask);
      announce(false);
    };
  }, [dirty]);

  if (blocker.state !== 'blocked') return null;
  return (
    <LeaveDialog
      onClose={blocker.reset}
      onLeave={() => {
        onDiscard();
        blocker.proceed();
      }}
    />
  );
}
