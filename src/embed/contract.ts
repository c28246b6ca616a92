/** What a host page sees of a panel. This file is shared with the React wrapper, and imports nothing. */

export type PanelView = 'list' | 'detail' | 'edit' | 'create' | 'changes';

export type GetToken = () => Promise<string>;

/** How long the host has to give a token, in milliseconds. */
export const TOKEN_PATIENCE = 10_000;

export interface PanelEventDetail {
  /** `connection/kind/parent/id`, or as much of it as applies, each segment percent-encoded. */
  resource: string;
  /** On `navigate`: a panel view, `compare` or `change`. */
  view?: string;
  /** On `proposed`, and on `navigate` to a change: its id. */
  change?: string;
  /** On `dirty`: whether there are unsaved edits. */
  dirty?: boolean;
  /** On `error`. */
  message?: string;
}

export const PANEL_EVENTS = ['saved', 'deleted', 'proposed', 'navigate', 'dirty', 'error'] as const;

export type PanelEventName = (typeof PANEL_EVENTS)[number];

export const PANEL_ATTRIBUTES = ['gateway', 'resource', 'view', 'color-scheme', 'accent'] as const;

export type PanelAttributes = Partial<Record<(typeof PANEL_ATTRIBUTES)[number], string>>;

export interface PanelElement extends HTMLElement {
  getToken: GetToken | undefined;
}
