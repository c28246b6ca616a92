import type { Plugin } from 'vite';

/** Moves the build's CSS into its entry as `PANEL_CSS`, for a shadow root to adopt. */
export function cssIntoEntry(): Plugin {
  return {
    name: 'css-into-entry',
    enforce: 'post',
    generateBundle(_, bundle) {
      const files = Object.values(bundle);
      const entry = files.find((file) => file.type === 'chunk' && file.isEntry);
      const css = files.find((file) => file.fileName.endsWith('.css'));
      if (entry?.type !== 'chunk' || css?.type !== 'asset')
        throw new Error('The panel has no entry or no CSS.');
      entry.code = `const PANEL_CSS=${JSON.stringify(Buffer.from(css.source).toString())};${entry.code}`;
      delete bundle[css.fileName];
    },
  };
}
