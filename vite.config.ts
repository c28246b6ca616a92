import react from '@vitejs/plugin-react';
import { defineConfig, type BuildEnvironmentOptions } from 'vite';
import { codeSplitting, leanPopover } from './scripts/vite/chunks.ts';
import { cssIntoEntry } from './scripts/vite/css-into-entry.ts';
import { devGateway } from './scripts/vite/dev-gateway.ts';
import { editorPage } from './scripts/vite/editor-page.ts';
import { requireMantineStyles } from './scripts/vite/mantine-styles.ts';

const app: BuildEnvironmentOptions = {
  outDir: 'dist/app',
  // The content security policy allows no data: fonts or scripts.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
  reportCompressedSize: false,
  rolldownOptions: { output: { codeSplitting } },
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
  plugins: [
    react(),
    devGateway(),
    leanPopover(),
    requireMantineStyles(),
    mode === 'panel' ? cssIntoEntry() : editorPage(),
  ],
  build: mode === 'panel' ? panel : app,
}));
