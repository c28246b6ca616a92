import { lazy, Suspense, type ReactNode } from 'react';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

const TextCode = lazy(async () => ({ default: (await import('../code/controls.tsx')).TextCode }));
const DataCode = lazy(async () => ({ default: (await import('../code/controls.tsx')).DataCode }));

const loading = <div className={classes.codePlaceholder} />;

/** Several lines of text: a script, or JSON kept in a string. */
export function CodeField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide grouped>
      <Suspense fallback={loading}>
        <TextCode state={state} />
      </Suspense>
    </Frame>
  );
}

/** Any value at all, as YAML or JSON: no shape is a dead end. */
export function YamlField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide grouped>
      <Suspense fallback={loading}>
        <DataCode state={state} />
      </Suspense>
    </Frame>
  );
}
