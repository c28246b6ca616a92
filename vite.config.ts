import react from '@vitejs/plugin-react';
import { defineConfig, type BuildEnvironmentOptions, type Plugin } from 'vite';

/** Moves the build's CSS into its entry as `PANEL_CSS`, for a shadow root to adopt. */
function cssIntoEntry(): Plugin {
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

const app: BuildEnvironmentOptions = {
  outDir: 'dist/app',
  // The content security policy allows no data: fonts or scripts.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
  reportCompressedSize: false,
};

/** The same pages as embed.js, built so that they add no <link> to the page that hosts them. */
const panel: BuildEnvironmentOptions = {
  ...app,
  emptyOutDir: false,
  cssCodeSplit: false,
  modulePreload: false,
  rolldownOptions: {
    input: 'src/embed/element.ts',
    output: { entryFileNames: 'embed.js', chunkFileNames: 'assets/panel-[name]-[hash].js' },
  },
};

export default defineConfig(({ mode }) => ({
  // Relative, so that the gateway can serve the app under any prefix through <base>.
  base: './',
  plugins: [react(), mode === 'panel' && cssIntoEntry()],
  build: mode === 'panel' ? panel : app,
}));
