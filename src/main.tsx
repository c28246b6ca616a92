import '@fontsource-variable/geist';
import '@fontsource-variable/geist-mono';
import './theme/styles.ts';
import { setNonce } from 'get-nonce';
import { createRoot } from 'react-dom/client';
import { createApp } from './app/App.tsx';
import { focusOnClick } from './components/ui/focusOnClick.ts';
import { startIframe } from './embed/iframe.ts';

const meta = (name: string): string =>
  document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content ?? '';
const byId = (id: string): HTMLElement => document.getElementById(id) ?? document.body;

const base = new URL(document.baseURI);

if (location.pathname === `${base.pathname}embed`) {
  void startIframe(base, meta('embed-origins').split(' ').filter(Boolean), byId('root'));
} else {
  // The scroll lock of dialogs ignores Mantine's nonce and reads this one.
  setNonce(meta('csp-nonce'));
  focusOnClick(document);
  createRoot(byId('root')).render(createApp(base, meta('csp-nonce'), byId('overlays')));
}
