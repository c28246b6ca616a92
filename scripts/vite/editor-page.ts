import type { Plugin, Rolldown } from 'vite';

/** Chromium then compiles a file while it downloads, off the main thread, and not function by function on first use. */
const COMPILE_EAGERLY = '//# allFunctionsCalledOnLoad\n';

function withLinks(html: string, attributes: string, files: string[]): string {
  const links = files
    .filter((file) => !html.includes(file))
    .map((file) => `<link ${attributes} crossorigin href="./${file}">`);
  return html.replace('</head>', `${links.join('')}</head>`);
}

/** Adds editor.html: the app's page, with the editor's files asked for at once and not after the router has started. */
export function editorPage(): Plugin {
  return {
    name: 'editor-page',
    enforce: 'post',
    // After Vite has put its list of preloads at the top of each file: the hint counts only on the first line.
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
        const editor = chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith('/EditPage.tsx')));
        const index = bundle['index.html'];
        if (!editor || index?.type !== 'asset') throw new Error('The app has no editor or no page.');

        const needed = new Set<Rolldown.OutputChunk>([editor]);
        for (const chunk of needed) {
          for (const other of chunks) if (chunk.imports.includes(other.fileName)) needed.add(other);
          chunk.code = COMPILE_EAGERLY + chunk.code;
        }
        // With the fonts there from the start, text is laid out once, and no system font is looked up.
        const fonts = Object.keys(bundle).filter((file) => /-latin-wght-normal-.*\.woff2$/.test(file));
        const html = withLinks(String(index.source), 'rel="preload" as="font"', fonts);
        index.source = html;
        const styles = [...needed].flatMap(({ viteMetadata }) => [...(viteMetadata?.importedCss ?? [])]);
        const scripts = [...needed].map(({ fileName }) => fileName);
        const source = withLinks(withLinks(html, 'rel="stylesheet"', styles), 'rel="modulepreload"', scripts);
        this.emitFile({ type: 'asset', fileName: 'editor.html', source });
      },
    },
  };
}
