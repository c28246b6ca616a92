import { lazy, Suspense, type ReactNode } from 'react';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import { PlainText } from './TextField.tsx';
import type { WidgetProps } from './widget.tsx';

const CronWords = lazy(() => import('./CronWords.tsx'));

export function CronField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide>
      <PlainText state={state} className="ff-mono" />
      <Suspense>
        {typeof state.value === 'string' && state.value !== '' && <CronWords expression={state.value} />}
      </Suspense>
    </Frame>
  );
}
