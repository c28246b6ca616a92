import react from '@vitejs/plugin-react';
import { defineConfig, type BuildEnvironmentOptions } from 'vite';
import { cssIntoEntry } from './scripts/vite/css-into-entry.ts';
import { editorPage } from './scripts/vite/editor-page.ts';
import { requireMantineStyles } from './scripts/vite/mantine-styles.ts';

/** Small things that most pages use. Left alone they become dozens of files, which a browser fetches six at a time. */
const SHARED = [
  /lucide-react|@floating-ui|@mantine\/hooks/,
  /@mantine\/core\/esm\/(core|utils|components\/(Input|InputBase|CloseButton|ActionIcon|Popover|Portal))\//,
  // Not the dialog, which would bring Mantine's modal into the editor's first load.
  /\/src\/(api|app|components\/ui)\/(?!Dialog)/,
  /\/core\/([\w-]+|schema\/\w+|form\/(field|layout|shape|words))\.ts$/,
];

const codeSplitting = {
  groups: [
    { name: 'frame', tags: ['$initial' as const] },
    { name: 'shared', minShareCount: 3, test: (id: string) => SHARED.some((pattern) => pattern.test(id)) },
  ],
};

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
  plugins: [react(), requireMantineStyles(), mode === 'panel' ? cssIntoEntry() : editorPage()],
  build: mode === 'panel' ? panel : app,
}));
