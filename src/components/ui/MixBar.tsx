import { Box, Stack } from '@mantine/core';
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
    <Stack gap={10}>
      <div className={classes.bar} aria-hidden>
        {present.map((share, index) => (
          <Box
            key={share.label}
            data-tone={share.tone}
            flex={share.count}
            miw={3}
            bg={colourOf(share, index)}
          />
        ))}
      </div>
      <ul className="ff-legend">
        {present.map((share, index) => (
          <Box component="li" key={share.label} w={legend === 'rows' ? '100%' : undefined}>
            <Box component="i" data-tone={share.tone} bg={colourOf(share, index)} />
            <span className="ff-truncate">{share.label}</span>{' '}
            <Box component="span" ml="auto" c="bright" ff="monospace">
              {formatCount(share.count)}
            </Box>
          </Box>
        ))}
      </ul>
    </Stack>
  );
}
