import type { ReactNode } from 'react';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import { PlainText } from './TextField.tsx';
import type { WidgetProps } from './widget.tsx';

const CronWords = onDemand(async () => (await import('./CronWords.tsx')).CronWords);

export function CronField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide>
      <PlainText state={state} className="ff-mono" />
      {typeof state.value === 'string' && state.value !== '' && (
        <CronWords expression={state.value} dialect={field.ui.cron} />
      )}
    </Frame>
  );
}
