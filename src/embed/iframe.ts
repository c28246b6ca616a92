import { PANEL_ATTRIBUTES, PANEL_EVENTS, TOKEN_PATIENCE, type PanelElement } from './contract.ts';

/** Nothing can reach outside a frame, so a short panel asks for this much while a dialog or a dropdown is open. */
const ROOM_FOR_A_DIALOG = 640;
const ROOM_FOR_A_DROPDOWN = 480;

type Post = (type: string, detail: object) => void;

/** The page /embed: one panel, whose attributes, events and token travel by query and postMessage. */
export async function startIframe(base: URL, origins: string[], container: HTMLElement): Promise<void> {
  if (window.parent === window) {
    container.textContent = 'This page is for an iframe, on a site that is listed under embed.origins.';
    return;
  }
  // Where the browser names the parent, posting to it alone spares its console a warning for each other origin.
  const parent = (location.ancestorOrigins as DOMStringList | undefined)?.[0];
  const targets = parent !== undefined && origins.includes(parent) ? [parent] : origins;
  const post: Post = (type, detail) => {
    for (const origin of targets) window.parent.postMessage({ type, detail }, origin);
  };

  const panel = document.createElement('fleetform-panel') as PanelElement;
  const query = new URLSearchParams(location.search);
  // The token must never go to a gateway that the address names.
  for (const name of PANEL_ATTRIBUTES)
    if (name !== 'gateway') panel.setAttribute(name, query.get(name) ?? '');
  for (const name of PANEL_EVENTS) {
    panel.addEventListener(`fleetform-${name}`, (event) =>
      post(event.type, (event as CustomEvent<object>).detail),
    );
  }
  relayTokens(panel, origins, post);

  // A frame cannot see its host's scheme or font: it is light, and in our own font, unless the query says otherwise.
  const scheme = query.get('color-scheme');
  document.documentElement.style.colorScheme =
    scheme === 'auto' ? 'light dark' : scheme === 'dark' ? 'dark' : 'light';
  document.body.style.background = 'transparent';
  panel.style.fontFamily = query.get('font') ?? 'var(--ff-font)';
  container.setAttribute('role', 'main');
  container.append(panel);

  await import(/* @vite-ignore */ new URL('embed.js', base).href);
  reportHeight(panel, post);
}

function relayTokens(panel: PanelElement, origins: string[], post: Post): void {
  let waiting: ((token: string) => void) | undefined;
  const ask = (): Promise<string> =>
    new Promise((resolve) => {
      waiting = resolve;
      // An answer that comes after the panel has given up counts as unasked.
      setTimeout(() => waiting === resolve && (waiting = undefined), TOKEN_PATIENCE);
      post('fleetform-token-request', { resource: panel.getAttribute('resource') });
    });
  panel.getToken = ask;

  window.addEventListener('message', ({ source, origin, data }: MessageEvent) => {
    if (source !== window.parent || !origins.includes(origin) || data?.type !== 'fleetform-token') return;
    const unused = [data.token as string];
    if (waiting) waiting(data.token as string);
    else panel.getToken = async () => unused.pop() ?? ask();
    waiting = undefined;
  });
}

function reportHeight(panel: PanelElement, post: Post): void {
  let reported = 0;
  let openDialog: Element | null | undefined;
  function report(): void {
    const dialog = panel.shadowRoot?.querySelector('[role="dialog"]');
    // A dialog opens at the top of the frame, which in a long form is far above what the user sees.
    if (dialog !== openDialog) dialog?.scrollIntoView({ block: 'nearest' });
    openDialog = dialog;
    const dropdown = panel.shadowRoot?.querySelector('[role="menu"], [role="listbox"]');
    const room = dialog ? ROOM_FOR_A_DIALOG : dropdown ? ROOM_FOR_A_DROPDOWN : 0;
    const height = Math.max(Math.ceil(panel.getBoundingClientRect().height), room);
    if (height !== reported) post('fleetform-height', { resource: panel.getAttribute('resource'), height });
    reported = height;
  }
  new ResizeObserver(report).observe(panel);
  if (panel.shadowRoot)
    new MutationObserver(report).observe(panel.shadowRoot, { childList: true, subtree: true });
}
