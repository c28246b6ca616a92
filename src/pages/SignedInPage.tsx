import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';

/** Where a sign-in that was renewed in a second tab ends. */
export function SignedInPage(): ReactNode {
  return (
    <EmptyState page icon={CircleCheck} tone="success" title="You are signed in">
      Close this tab and carry on in the other one.
    </EmptyState>
  );
}
