'use client';

import { useEffect, useRef, type CSSProperties, type ElementType, type ReactElement } from 'react';
import {
  PANEL_EVENTS,
  type GetToken,
  type PanelElement,
  type PanelEventDetail,
  type PanelView,
} from './contract.ts';

export type { GetToken, PanelEventDetail, PanelView };

export interface FleetformPanelProps {
  /** The gateway's address. The panel's code is loaded from it. */
  gateway: string;
  /** `connection/kind/parent/id`; for `list`, `create` and `changes`, a shorter path. */
  resource?: string;
  view?: PanelView;
  /** Called for the first token and whenever one expires. Another function is asked at once, since it may be another user's. */
  getToken: GetToken;
  colorScheme?: 'light' | 'dark' | 'auto';
  /** Any CSS colour. */
  accent?: string;
  className?: string;
  style?: CSSProperties;
  onSaved?: (detail: PanelEventDetail) => void;
  onDeleted?: (detail: PanelEventDetail) => void;
  onProposed?: (detail: PanelEventDetail) => void;
  onNavigate?: (detail: PanelEventDetail) => void;
  onDirty?: (detail: PanelEventDetail) => void;
  onError?: (detail: PanelEventDetail) => void;
}

const Tag = 'fleetform-panel' as ElementType;

/** A host that writes `getToken` inline gives another function at every render. */
const LEAST_BETWEEN_TOKENS_MS = 1000;

const HANDLERS = {
  saved: 'onSaved',
  deleted: 'onDeleted',
  proposed: 'onProposed',
  navigate: 'onNavigate',
  dirty: 'onDirty',
  error: 'onError',
} as const;

/** `<fleetform-panel>` for React 18 and 19. It uses only what the two treat alike: attributes and a ref. */
export function FleetformPanel(props: FleetformPanelProps): ReactElement {
  const { gateway, resource, view, colorScheme, accent, className, style } = props;
  const element = useRef<PanelElement>(null);
  const latest = useRef(props);
  useEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    const panel = element.current;
    if (!panel) return undefined;
    const listening = new AbortController();
    for (const name of PANEL_EVENTS) {
      const relay = (event: Event): void =>
        latest.current[HANDLERS[name]]?.((event as CustomEvent<PanelEventDetail>).detail);
      panel.addEventListener(`fleetform-${name}`, relay, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  const handedAt = useRef(0);
  useEffect(() => {
    const hand = (): void => {
      handedAt.current = Date.now();
      if (element.current) element.current.getToken = () => latest.current.getToken();
    };
    const wait = handedAt.current + LEAST_BETWEEN_TOKENS_MS - Date.now();
    if (wait <= 0) return hand();
    const timer = setTimeout(hand, wait);
    return () => clearTimeout(timer);
  }, [props.getToken]);

  useEffect(() => {
    if (customElements.get('fleetform-panel')) return;
    const script = new URL(`${gateway.replace(/\/$/, '')}/embed.js`, document.baseURI).href;
    import(/* @vite-ignore */ /* webpackIgnore: true */ script).catch(() => {
      const { onError, resource: shown = '' } = latest.current;
      onError?.({ resource: shown, message: `${script} could not be loaded.` });
    });
  }, [gateway]);

  const attributes = {
    gateway,
    resource,
    view,
    accent,
    style,
    'color-scheme': colorScheme,
    class: className,
  };
  return <Tag ref={element} {...attributes} />;
}
