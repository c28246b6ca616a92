import '#src/theme/styles.ts';
import './panel.css';
import { createRoot } from 'react-dom/client';
import { addressPath } from '#core/address.ts';
import type { HostEvents } from '#src/app/host.ts';
import { focusOnClick } from '#src/components/ui/focusOnClick.ts';
import type { GetToken, PanelAttributes, PanelEventDetail } from './contract.ts';
import { Panel } from './Panel.tsx';

export interface MountedPanel {
  update(attributes: PanelAttributes, getToken: GetToken | undefined): void;
  unmount(): void;
}

function appendDiv(parent: ParentNode, className = ''): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement('div'), { className }));
}

export function mountPanel(shadow: ShadowRoot): MountedPanel {
  shadow.replaceChildren();
  const root = appendDiv(appendDiv(shadow, 'ff-reset'), 'ff-panel');
  focusOnClick(root);
  const react = createRoot(appendDiv(root));
  const place = { host: shadow.host, root, portal: appendDiv(root) };

  const events: HostEvents = {
    embedded: true,
    emit(name, resource, more) {
      const detail: PanelEventDetail = { ...more, resource: addressPath(resource) };
      shadow.host.dispatchEvent(
        new CustomEvent(`fleetform-${name}`, { detail, bubbles: true, composed: true }),
      );
    },
  };

  return {
    update: (attributes, getToken) =>
      react.render(<Panel place={place} events={events} attributes={attributes} getToken={getToken} />),
    unmount() {
      react.unmount();
      shadow.replaceChildren();
    },
  };
}
