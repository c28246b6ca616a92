import type { ReactNode } from 'react';
import { formatCount } from '#core/form/words.ts';
import type { Tone } from './Badge.tsx';
import classes from './MixBar.module.css';

export interface Share {
  label: string;
  count: number;
  /** Without one, shares are shades of the accent, strongest first. */
  tone?: Tone;
}

const SHADES = [100, 68, 46, 30, 18];

function colourOf({ tone }: Share, index: number): string {
  return tone ? 'var(--tone)' : `color-mix(in srgb, var(--ff-accent) ${SHADES[index] ?? 12}%, var(--ff-bg))`;
}

/** Parts of a whole as one bar. The legend carries the numbers, so the bar is only for the eye. */
export function MixBar({ shares, legend }: { shares: Share[]; legend: 'rows' | 'inline' }): ReactNode {
  const present = shares.filter(({ count }) => count > 0);
  return (
    <div className={classes.mix}>
      <div className={classes.bar} aria-hidden>
        {present.map((share, index) => (
          <span
            key={share.label}
            data-tone={share.tone}
            style={{ flexGrow: share.count, background: colourOf(share, index) }}
          />
        ))}
      </div>
      <ul className={classes.legend} data-layout={legend}>
        {present.map((share, index) => (
          <li key={share.label}>
            <i data-tone={share.tone} style={{ background: colourOf(share, index) }} />
            <span className="ff-truncate">{share.label}</span> <b>{formatCount(share.count)}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
