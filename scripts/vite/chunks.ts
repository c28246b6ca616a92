import type { Plugin, Rolldown } from 'vite';

/** Small things that most pages use. Left alone they become dozens of files, which a browser fetches six at a time. */
const LIBRARY_PARTS =
  /lucide-react|@mantine\/core\/esm\/components\/(Input|InputBase|CloseButton|ActionIcon|Popover|Portal|Switch|Combobox\/ComboboxChevron)\//;
const OWN_PARTS =
  /\/src\/(api|app|components\/(ui|clusters|review))\/|\/IssueList\.tsx$|\/core\/([\w-]+|(schema|impact|machines|redaction)\/[\w-]+|form\/(copies|field|layout|shape|words)|validation\/(cron|wording))\.ts$/;
/** A form without its fields, which an import needs too. */
const FORM_STATE = /\/src\/components\/(form\/state\/|editor\/start\.ts$)/;

type Graph = Pick<Rolldown.ChunkingContext, 'getModuleInfo'>;

/** Whether the editor's page imports a module, at any depth, other than on demand. */
function editorNeeds(id: string, graph: Graph): boolean {
  const importers = new Set([id]);
  for (const each of importers) {
    if (each.endsWith('/EditPage.tsx')) return true;
    for (const importer of graph.getModuleInfo(each)?.importers ?? []) importers.add(importer);
  }
  return false;
}

/** What the editor can do without stays out of `shared`, so that a new screen adds nothing to its first load. */
export const codeSplitting: Rolldown.CodeSplittingOptions = {
  groups: [
    // Apart, these are compiled side by side, and stay in the browser's cache across most upgrades.
    { name: 'react', test: /\/node_modules\/(react|react-dom|scheduler)\// },
    { name: 'libraries', test: /\/node_modules\/.*\.m?js$/, tags: ['$initial'] },
    { name: 'frame', tags: ['$initial'] },
    {
      name: (id, graph) =>
        LIBRARY_PARTS.test(id) || (OWN_PARTS.test(id) && editorNeeds(id, graph)) ? 'shared' : null,
      debugName: 'shared',
      minShareCount: 3,
    },
    // Pages without a form have dropdowns too, and should not get the editor with them.
    { name: 'combobox', test: /\/components\/Combobox\/(Combobox\.mjs|use-combobox\/use-combobox\.mjs)$/ },
    { name: 'form-state', test: FORM_STATE },
    {
      name: (id, graph) => (id.includes('/src/components/') && editorNeeds(id, graph) ? 'editor' : null),
      debugName: 'editor',
    },
  ],
};

/**
 * `@floating-ui/react` is one file, so a form's dropdowns would load all that tooltips and menus use of it.
 * This gives Mantine's Popover a copy of its own, which shakes down to the positioning.
 */
export function leanPopover(): Plugin {
  return {
    name: 'lean-popover',
    apply: 'build',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^@floating-ui\/react$/ },
      async handler(source, importer) {
        if (!importer?.includes('/Popover/')) return null;
        const resolved = await this.resolve(source, importer);
        return resolved && { ...resolved, id: `${resolved.id}?popover` };
      },
    },
  };
}
