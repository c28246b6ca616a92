import { FleetformPanel, type PanelEventDetail } from 'fleetform/react';
import { version } from 'react';
import { createRoot } from 'react-dom/client';

const gateway = document.body.dataset.gateway ?? '';
const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** The portal's own back end signs the token. The browser never sees the key. */
async function getToken(): Promise<string> {
  const response = await fetch('/token', { method: 'POST' });
  if (!response.ok) throw new Error(`The portal answered ${response.status}.`);
  return response.text();
}

function log(source: string, event: string, { resource, message, dirty }: PanelEventDetail): void {
  const line = document.createElement('li');
  line.textContent = `${source}: ${event} ${message ?? dirty ?? resource}`;
  byId('events').prepend(line);
}

// 1. The custom element, which is in index.html.
Object.assign(byId('element'), { getToken });
for (const name of ['saved', 'deleted', 'navigate', 'dirty', 'error']) {
  byId('element').addEventListener(`fleetform-${name}`, (event) =>
    log('element', name, (event as CustomEvent<PanelEventDetail>).detail),
  );
}

// 2. The React component.
byId('react-title').append(`, under React ${version}`);
createRoot(byId('react')).render(
  <FleetformPanel
    gateway={gateway}
    resource="cloudfleet/fleet"
    view="list"
    colorScheme="dark"
    accent="#5eead4"
    getToken={getToken}
    onSaved={(detail) => log('react', 'saved', detail)}
    onDeleted={(detail) => log('react', 'deleted', detail)}
    onNavigate={(detail) => log('react', 'navigate', detail)}
    onDirty={(detail) => log('react', 'dirty', detail)}
    onError={(detail) => log('react', 'error', detail)}
  />,
);

// 3. The iframe. Listen before it loads, and only to it.
const frame = byId('iframe') as HTMLIFrameElement;
window.addEventListener('message', async ({ source, origin, data: { type, detail } }) => {
  if (source !== frame.contentWindow || origin !== gateway) return;
  if (type === 'fleetform-token-request') {
    frame.contentWindow?.postMessage({ type: 'fleetform-token', token: await getToken() }, gateway);
  } else if (type === 'fleetform-height') {
    frame.style.height = `${detail.height}px`;
  } else {
    log('iframe', type.replace('fleetform-', ''), detail);
  }
});
frame.src = `${gateway}/embed?resource=cloudfleet/fleet&view=list`;
