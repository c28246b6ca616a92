import { useHotkeys } from '@mantine/hooks';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Outlet, ScrollRestoration, useLocation } from 'react-router';
import { useSession } from '#src/api/queries.ts';
import { onDemand } from '#src/components/ui/onDemand.tsx';
import classes from './Frame.module.css';
import { RouteAnnouncer } from './RouteAnnouncer.tsx';
import { Sidebar } from './Sidebar.tsx';
import { TopBar } from './TopBar.tsx';
import { useRefusal } from './useRefusal.ts';

const Palette = onDemand(async () => (await import('./Palette.tsx')).Palette);
const SignIn = onDemand(async () => (await import('./SignIn.tsx')).SignIn);
const SignInAgain = onDemand(async () => (await import('./SignIn.tsx')).SignInAgain);

const PRELOAD_AFTER_MS = 2000;

export function Frame(): ReactNode {
  const main = useRef<HTMLElement>(null);
  const session = useSession();
  const refusal = useRefusal(session);
  const [paletteOpen, setPaletteOpen] = useState(false);
  useHotkeys([['mod+K', () => setPaletteOpen(true)]], [], true);
  // Ready before it is asked for, or the first letters meant for it would be typed into the page.
  useEffect(() => {
    const timer = setTimeout(Palette.preload, PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);

  // On a narrow screen the sidebar is a sheet, which any navigation closes.
  const { key } = useLocation();
  const [sheetOpenAt, setSheetOpenAt] = useState<string>();
  const sheetOpen = sheetOpenAt === key;

  if (refusal && !session.data) {
    return <SignIn refusal={refusal} />;
  }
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
        {/* A sign-in that expires leaves the page mounted, so that nothing typed is lost. */}
        {refusal && <SignInAgain refusal={refusal} />}
        <Outlet />
      </main>
      {paletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}
      <RouteAnnouncer main={main} />
      {/* Every full page load has the key "default", and would open where the last one was scrolled to. */}
      <ScrollRestoration getKey={(at) => (at.key === 'default' ? at.pathname + at.search : at.key)} />
    </div>
  );
}
