import type { MantineThemeOverride, VariantColorsResolver } from '@mantine/core';
import { ChevronDown } from 'lucide-react';

const TONES: Partial<Record<string, string>> = {
  red: 'danger',
  yellow: 'warning',
  orange: 'warning',
  green: 'success',
};

const NO_BORDER = '1px solid transparent';

/** Draws buttons from our tokens. Colour means status; without one, only the main action takes the accent. */
const variantColorResolver: VariantColorsResolver = ({ color = '', variant }) => {
  const status = TONES[color];
  // The colour "tone" is that of the element's `data-tone`.
  const token = color === 'tone' ? '--tone' : `--ff-${status ?? 'accent'}`;
  const [ink, soft, line] = [`var(${token})`, `var(${token}-soft)`, `var(${token}-border)`];
  switch (variant) {
    case 'filled':
      return {
        background: ink,
        hover: `color-mix(in srgb, ${ink} 86%, var(--ff-text))`,
        color: status ? 'var(--ff-bg)' : 'var(--ff-on-accent)',
        border: NO_BORDER,
      };
    case 'light':
    case 'outline':
      return {
        background: soft,
        hover: `color-mix(in srgb, ${line} 30%, ${soft})`,
        color: ink,
        border: `1px solid ${line}`,
      };
    case 'default':
      return {
        background: 'var(--ff-raised)',
        hover: 'var(--ff-hover)',
        color: status ? ink : 'var(--ff-text)',
        border: '1px solid var(--ff-border-strong)',
      };
    default:
      return {
        background: 'transparent',
        hover: status ? soft : 'var(--ff-hover)',
        color: status ? ink : 'var(--ff-text-secondary)',
        border: NO_BORDER,
      };
  }
};

/** `portalTarget` is where dropdowns and dialogs go: inside a landmark in the app, inside the shadow root in a panel. */
export function createTheme(portalTarget: HTMLElement, inPanel: boolean): MantineThemeOverride {
  const dialog = {
    defaultProps: {
      closeButtonProps: { 'aria-label': 'Close' },
      transitionProps: { duration: 0 },
      // The scroll lock restyles <body>, which in a panel is the host's.
      lockScroll: !inPanel,
    },
  };
  const chevron = <ChevronDown size={14} />;
  return {
    defaultRadius: 'sm',
    cursorType: 'pointer',
    variantColorResolver,
    components: {
      Modal: dialog,
      Drawer: dialog,
      Portal: { defaultProps: { target: portalTarget } },
      Switch: { defaultProps: { withThumbIndicator: false } },
      Select: { defaultProps: { allowDeselect: false, rightSection: chevron } },
      NativeSelect: { defaultProps: { rightSection: chevron } },
      Combobox: { defaultProps: { keepMounted: false } },
      Tooltip: { defaultProps: { openDelay: 200, events: { hover: true, focus: true, touch: true } } },
    },
  };
}
