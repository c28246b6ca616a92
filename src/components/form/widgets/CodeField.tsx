import type { ReactNode } from 'react';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

const loading = <div className={classes.codePlaceholder} />;
export const TextCode = onDemand(async () => (await import('../code/controls.tsx')).TextCode, loading);
const DataCode = onDemand(async () => (await import('../code/controls.tsx')).DataCode, loading);

/** Several lines of text: a script, or JSON kept in a string. */
export function CodeField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide grouped>
      <TextCode state={state} />
    </Frame>
  );
}

/** Any value at all, as YAML or JSON: no shape is a dead end. */
export function YamlField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  return (
    <Frame state={state} bare={bare} wide grouped>
      <DataCode state={state} />
    </Frame>
  );
}
