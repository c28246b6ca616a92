import type { Plugin } from 'vite';

/** Fails the build when a Mantine component is bundled without its styles, of which we load only some. */
export function requireMantineStyles(): Plugin {
  return {
    name: 'require-mantine-styles',
    generateBundle(_, bundle) {
      const loaded = [...this.getModuleIds()];
      const missing = Object.values(bundle)
        .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
        .flatMap((id) => /@mantine\/core\/.*\/(\w+)\.module\.mjs$/.exec(id)?.[1] ?? [])
        .map((name) => `@mantine/core/styles/${name}.layer.css`)
        .filter((sheet) => !loaded.some((id) => id.endsWith(sheet)));
      if (missing.length > 0) this.error(`Import these in src/theme/styles.ts: ${missing.join(', ')}`);
    },
  };
}
