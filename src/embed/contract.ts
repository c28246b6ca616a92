/** What a host page sees of a panel. This file is shared with the React wrapper, and imports nothing. */

export type PanelView = 'list' | 'detail' | 'edit' | 'create';

export type GetToken = () => Promise<string>;

export interface PanelEventDetail {
  /** `connection/kind/parent/id`, or as much of it as applies, each segment percent-encoded. */
  resource: string;
  /** On `navigate`: a panel view, or `compare`. */
  view?: string;
  /** On `dirty`: whether there are unsaved edits. */
  dirty?: boolean;
  /** On `error`. */
  message?: string;
}

export const PANEL_EVENTS = ['saved', 'deleted', 'navigate', 'dirty', 'error'] as const;

export type PanelEventName = (typeof PANEL_EVENTS)[number];

export const PANEL_ATTRIBUTES = ['gateway', 'resource', 'view', 'color-scheme', 'accent'] as const;

export type PanelAttributes = Partial<Record<(typeof PANEL_ATTRIBUTES)[number], string>>;

export interface PanelElement extends HTMLElement {
  getToken: GetToken | undefined;
}
