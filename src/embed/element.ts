import { PANEL_ATTRIBUTES, type GetToken, type PanelElement } from './contract.ts';
import type { MountedPanel } from './mount.tsx';

/** All of the app's CSS. The build puts it here. */
declare const PANEL_CSS: string;

const TAG = 'fleetform-panel';
/** The gateway that served this script is the one meant, unless the element names another. */
const OWN_GATEWAY = import.meta.url.replace(/[^/]*(\?.*)?$/, '');

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet needs no permission from the host's content security policy. */
function sharedSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    // Mantine styles :host, which is the host page's element. Our own root stands in for it.
    sheet.replaceSync(PANEL_CSS.replace(/:host\b(?:\(([^)]*)\))?/g, '.ff-panel$1'));
    sheet.insertRule(':host(:not([hidden])) { display: block }', sheet.cssRules.length);
  }
  return sheet;
}

/** Typing in a shadow root looks to the host like keys pressed outside any field, which would fire its shortcuts. */
function keepKeyInside(event: Event): void {
  // Focus traps listen for Tab on the document.
  if ((event as KeyboardEvent).key !== 'Tab') event.stopPropagation();
}

class FleetformPanel extends HTMLElement implements PanelElement {
  static readonly observedAttributes = PANEL_ATTRIBUTES;

  readonly #shadow = this.attachShadow({ mode: 'open' });
  #getToken: GetToken | undefined;
  #panel: MountedPanel | undefined;

  constructor() {
    super();
    this.#shadow.adoptedStyleSheets = [sharedSheet()];
    for (const type of ['keydown', 'keyup', 'keypress']) this.#shadow.addEventListener(type, keepKeyInside);
    // Set before the element was defined, it is an own property that would hide the accessor.
    if (Object.hasOwn(this, 'getToken')) {
      this.#getToken = this.getToken;
      Reflect.deleteProperty(this, 'getToken');
    }
  }

  get getToken(): GetToken | undefined {
    return this.#getToken;
  }

  set getToken(getToken: GetToken | undefined) {
    this.#getToken = getToken;
    void this.#sync();
  }

  connectedCallback(): void {
    void this.#sync();
  }

  disconnectedCallback(): void {
    void this.#sync();
  }

  attributeChangedCallback(): void {
    void this.#sync();
  }

  /** It acts a moment later, so attributes set together change together, and a moved element keeps its state. */
  async #sync(): Promise<void> {
    const code = await import('./mount.tsx').catch(() => undefined);
    if (!code) {
      const message = `Fleetform could not be loaded from ${OWN_GATEWAY}. Reload the page.`;
      if (this.#shadow.textContent === message) return;
      this.#shadow.textContent = message;
      const detail = { resource: this.getAttribute('resource') ?? '', message };
      this.dispatchEvent(new CustomEvent('fleetform-error', { detail, bubbles: true, composed: true }));
    } else if (this.isConnected) {
      const given = PANEL_ATTRIBUTES.map((name) => [name, this.getAttribute(name) || undefined]);
      const attributes = Object.fromEntries(given);
      this.#panel ??= code.mountPanel(this.#shadow);
      this.#panel.update({ ...attributes, gateway: attributes.gateway ?? OWN_GATEWAY }, this.#getToken);
    } else {
      this.#panel?.unmount();
      this.#panel = undefined;
    }
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, FleetformPanel);
