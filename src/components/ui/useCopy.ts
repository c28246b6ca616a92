import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';

const CONFIRM_MS = 2000;

interface Copying {
  copy: (text: string) => void;
  copied: boolean;
  error: boolean;
  reset: () => void;
}

/** The older way, which needs neither https nor a permission from the page that frames this one. */
function copyByCommand(text: string): boolean {
  const give = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('copy', give, true);
  const copied = document.execCommand('copy');
  removeEventListener('copy', give, true);
  return copied;
}

async function write(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export function useCopy(): Copying {
  const [outcome, setOutcome] = useState<'copied' | 'failed'>();
  const reset = (): void => setOutcome(undefined);
  const confirmation = useTimeout(reset, CONFIRM_MS);

  async function copy(text: string): Promise<void> {
    const copied = await write(text);
    setOutcome(copied ? 'copied' : 'failed');
    confirmation.clear();
    if (copied) confirmation.start();
  }

  return {
    copy: (text) => void copy(text),
    copied: outcome === 'copied',
    error: outcome === 'failed',
    reset,
  };
}
