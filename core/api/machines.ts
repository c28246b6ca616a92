import type { Architecture, Capacity, Cloud, PriceSource } from '../machines/catalog.ts';
import type { Edit, Limit, UnappliedFilter } from '../machines/query.ts';
import type { Issue } from '../issue.ts';
import type { Pointer } from '../pointer.ts';

export interface Money {
  amount: number;
  currency: string;
}

/** An hour of one type, in the matching region where it is cheapest. */
export interface Price extends PriceSource {
  hourly: number;
  region: string;
}

/** `not-allowed`: the definition rules this capacity type out. */
export type PriceState = Price | 'unknown' | 'not-offered' | 'not-allowed';

export interface MachineItem {
  type: string;
  cloud: Cloud;
  /** These are absent for a type that only the provider knows. */
  family?: string;
  vcpus?: number;
  memoryGiB?: number;
  architecture?: Architecture;
  gpus?: number;
  accelerator?: string;
  /** The matching regions where it is known to be offered. */
  regions: string[];
  /** The matching regions where the catalogue does not say whether it is. */
  unconfirmedRegions: string[];
  onDemand: PriceState;
  spot: PriceState;
}

/** Edits that make a definition match again, and how many types it then matches. */
export interface Fix {
  label: string;
  count: number;
  edits: Edit[];
}

/** A smallest set of fields that no machine satisfies together. */
export interface Reason {
  paths: Pointer[];
  message: string;
}

export interface Saving {
  label: string;
  /** The median over the sizes that match now, each against the cheapest equivalent that the edits let in. */
  percent: number;
  example: { from: TypePrice; to: TypePrice };
  catch: string;
  edits: Edit[];
}

export interface TypePrice extends Price {
  type: string;
  capacity: Capacity;
}

/** Each figure is in one currency, since currencies are never converted. */
export interface PriceSummary {
  currency: string;
  lowest: TypePrice;
  /** `hourly` is for one vCPU, or one GiB. */
  perVcpu: TypePrice;
  perGiB: TypePrice;
  /** A month at the definition's limit, all on the cheapest offer and all on the dearest. */
  monthly?: { low: number; high: number };
}

export interface OptionNote {
  count: number;
  /** Why the count is zero. */
  reason?: string;
}

export interface MachineSummary {
  total: number;
  /** Of the total, those not known to be offered in any matching region. */
  unconfirmed: number;
  prices: PriceSummary[];
  sources: PriceSource[];
  limit?: Limit;
}

export interface MachineReport extends MachineSummary {
  /** Cheapest first within each currency; unpriced types come last. */
  items: MachineItem[];
  reasons: Reason[];
  fixes: Fix[];
  savings: Saving[];
  warnings: Issue[];
  /** By field and value. A value that is missing is one that the catalogue does not know. */
  options: Record<string, Record<string, OptionNote>>;
  notApplied: UnappliedFilter[];
  /** The provider whose own matching gave the types. */
  answeredBy?: string;
  /** Why the provider's own matching was not used. */
  answerFailure?: string;
  /** For a definition that lives in one region. Without a `source`, the caller may pick among `choices`. */
  location?: { region?: string; source?: string; choices: string[] };
}

export interface MachinePage extends MachineReport {
  nextCursor: string | null;
  /** The places in the draft that this answer depends on. */
  reads: string[];
}

export interface MachineChange {
  before?: MachineSummary;
  after: MachineSummary & Pick<MachineReport, 'reasons' | 'notApplied' | 'answeredBy' | 'location'>;
  gained: string[];
  lost: string[];
}

/** Running nodes at list prices. */
export interface Cost {
  nodes: number;
  /** Nodes that are left out of `monthly`, because their price is unknown. */
  unpriced: number;
  /** One sum for each currency. */
  monthly: Money[];
  sources: PriceSource[];
}

export interface NodeCost extends Cost {
  /** Dearest first. `monthly` is for all of a line's nodes. */
  lines: { type: string; capacity: Capacity; region?: string; nodes: number; monthly?: Money }[];
  /** Why the nodes cannot be read. */
  unavailable?: string;
}

export interface ProviderCost extends Cost {
  provider: string;
  providerTitle: string;
  /** Resources whose nodes could not be read, and are left out. */
  unread: number;
  /** Resources whose nodes are still being read. */
  pending: number;
}
