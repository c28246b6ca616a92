import { useHotkeys } from '@mantine/hooks';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Outlet, ScrollRestoration, useLocation } from 'react-router';
import { isRefusal } from '#src/api/access.ts';
import { useAccess } from '#src/api/context.ts';
import { isBehindDialog } from '#src/components/ui/behindDialog.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import { useHasElapsed } from '#src/components/ui/useHasElapsed.ts';
import classes from './Frame.module.css';
import { RouteAnnouncer } from './RouteAnnouncer.tsx';
import { Sidebar } from './Sidebar.tsx';
import { TopBar } from './TopBar.tsx';

const Palette = onDemand(async () => (await import('./Palette.tsx')).Palette);
const OverwrittenSaves = onDemand(
  async () => (await import('../history/OverwrittenSaves.tsx')).OverwrittenSaves,
);
const SignIn = onDemand(async () => (await import('./SignIn.tsx')).SignIn);

const PRELOAD_AFTER_MS = 2000;

export function Frame(): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { session, failure, person } = useAccess();
  const [paletteOpen, setPaletteOpen] = useState(false);
  useHotkeys([['mod+K', () => isBehindDialog(document.body) || setPaletteOpen(true)]], [], true);
  const loadExtras = useHasElapsed(PRELOAD_AFTER_MS);
  // Ready before it is asked for, or the first letters meant for it would be typed into the page.
  useEffect(() => (loadExtras ? Palette.preload() : undefined), [loadExtras]);

  // On a narrow screen the sidebar is a sheet, which any navigation closes.
  const { key } = useLocation();
  const [sheetOpenAt, setSheetOpenAt] = useState<string>();
  const sheetOpen = sheetOpenAt === key;

  if (isRefusal(failure)) return <SignIn refusal={failure} before={person.subject} />;
  return (
    <div className={classes.frame} data-sheet-open={sheetOpen || undefined}>
      <a
        href="#main"
        className={classes.skip}
        onClick={(event) => {
          // The fragment belongs to the editor, which reads it as a field.
          event.preventDefault();
          main.current?.focus();
        }}
      >
        Skip to content
      </a>
      <TopBar
        sheetOpen={sheetOpen}
        onToggleSheet={() => setSheetOpenAt(sheetOpen ? undefined : key)}
        onSearch={() => setPaletteOpen(true)}
      />
      <div className={classes.side}>
        <Sidebar />
      </div>
      <main id="main" ref={main} tabIndex={-1} className={classes.main}>
        {loadExtras && session?.role === 'editor' && <OverwrittenSaves />}
        <Outlet />
      </main>
      {paletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}
      <RouteAnnouncer main={main} />
      {/* Every full page load has the key "default", and would open where the last one was scrolled to. */}
      <ScrollRestoration getKey={(at) => (at.key === 'default' ? at.pathname + at.search : at.key)} />
    </div>
  );
}
