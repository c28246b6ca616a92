import type { Plugin, Rolldown } from 'vite';

/** Chromium then compiles a file while it downloads, off the main thread, and not function by function on first use. */
const COMPILE_EAGERLY = '//# allFunctionsCalledOnLoad\n';

/** Adds editor.html: the app's page, with the editor's files asked for at once and not after the router has started. */
export function editorPage(): Plugin {
  return {
    name: 'editor-page',
    enforce: 'post',
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const editor = chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith('/EditPage.tsx')));
      const index = bundle['index.html'];
      if (!editor || index?.type !== 'asset') throw new Error('The app has no editor or no page.');

      const needed = new Set<Rolldown.OutputChunk>([editor]);
      for (const chunk of needed) {
        for (const other of chunks) if (chunk.imports.includes(other.fileName)) needed.add(other);
        chunk.code = COMPILE_EAGERLY + chunk.code;
      }
      const html = String(index.source);
      const links = [...needed]
        .flatMap(({ fileName, viteMetadata }) => [fileName, ...(viteMetadata?.importedCss ?? [])])
        .filter((file) => !html.includes(file))
        .map(
          (file) =>
            `<link rel="${file.endsWith('.css') ? 'stylesheet' : 'modulepreload'}" crossorigin href="./${file}">`,
        );
      const source = html.replace('</head>', `${links.join('')}</head>`);
      this.emitFile({ type: 'asset', fileName: 'editor.html', source });
    },
  };
}
