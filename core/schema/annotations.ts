import type { Json, Scalar } from '../json.ts';
import type { Pointer } from '../pointer.ts';

export type Impact = 'none' | 'new-nodes' | 'running-nodes' | 'replaces-nodes' | 'unknown';

/** A test of another field. Unset is its `default`, else `null`. */
export interface Condition {
  field: Pointer;
  is?: Json[];
  isNot?: Json[];
}

/** How a field's impact depends on its values, and how sure of it we are. */
export interface Effect {
  /** One sentence for the review, in the provider's words. */
  note?: string;
  /** We assume this effect; no source states it. */
  likely?: boolean;
  /** A `running-nodes` change that can evict pods. */
  evicts?: boolean;
  /**
   * The impact holds only for a change in this direction:
   * - `narrowed`: an allow list lost a value (unset stands for the field's `default`, else for anything)
   * - `widened`: an allow list gained a value
   * - `extended`: a list or map gained or changed an entry
   * - `reduced`: a deny list lost an entry, or a lower bound fell or was removed
   * - `lowered`, `raised`: a number (unset is no bound)
   * - `relaxed`: an upper bound rose or was removed
   * - `shortened`: a wait, as a number or a duration such as `1h30m` (unset is the `default`, else for ever)
   * - `switched-off`: a boolean, or a block's `enabled`, stopped being true
   * - `replaced`: a value that was set changed or was cleared
   * - `members-changed`: anything but the order of a list
   * - `requirements`: a list of `{key, operator, values}` over node labels admits less than it did
   * - `requirements-widened`: such a list admits more, or asks for less variety
   * - `budgets-loosened`: a list of `{nodes, reasons, schedule, duration}` may let more nodes go at some time
   */
  when?:
    | 'narrowed'
    | 'widened'
    | 'extended'
    | 'reduced'
    | 'relaxed'
    | 'shortened'
    | 'lowered'
    | 'raised'
    | 'switched-off'
    | 'replaced'
    | 'members-changed'
    | 'requirements'
    | 'requirements-widened'
    | 'budgets-loosened';
  /** The impact holds only when the old value is one of these. Unset is the `default`, else `null`. */
  from?: Json[];
  /** The impact holds only when the new value is one of these. */
  to?: Json[];
  /** The impact holds only while all of these hold of the saved document. */
  while?: Condition[];
  /** Further impacts, each for changes of its own kind. */
  also?: (Effect & { impact: Impact })[];
  /** Two spellings of one value are no change. This and `unsetIs` need no `x-impact` beside them. */
  comparedAs?: 'duration' | 'quantity' | 'unordered';
  /** The value that unset is the same as, where the schema has no `default`. */
  unsetIs?: Json;
  /** The impact of any other change. Default: `new-nodes`. */
  otherwise?: Impact;
  /** The node label that a `narrowed` list constrains, or that names a `switched-off` block's nodes. */
  nodeLabel?: string;
  /** For `switched-off`: the value of `nodeLabel` on this block's nodes. */
  nodeLabelValue?: string;
  /** The value is how many nodes run: `lowered` removes those above it, and `raised` starts the rest. */
  isNodeCount?: boolean;
  /** The value is the fewest nodes that run, so a change of it can start or remove some. */
  isNodeMinimum?: boolean;
  /** Only some nodes are touched, and their labels do not say which: counts read "up to". */
  partial?: boolean;
}

/** A cross-field rule in CEL, as Kubernetes writes it, plus a severity. */
export interface Rule {
  rule: string;
  message?: string;
  messageExpression?: string;
  /** Where the message goes, relative to the rule's node: `.a.b` or `['a.b']`. */
  fieldPath?: string;
  reason?: string;
  optionalOldSelf?: boolean;
  /** A rule that we only assume is a warning. Default: `error`. */
  severity?: 'error' | 'warning';
}

/** No two items may agree in all of `keys`. The later one is at fault. */
export interface Distinct {
  keys: string[];
  /** On an object: its lists that count as one. Without it, the value itself is the list. */
  lists?: string[];
  /** What an unset key stands for. */
  defaults?: Record<string, Scalar>;
  message: string;
}

/** `robfig` is the Go library that Karpenter uses. `unix` also takes 7 for Sunday. */
export type CronDialect = 'robfig' | 'unix';

export interface Option {
  value: Scalar;
  label?: string;
  description?: string;
  /** Options are listed under their group, and a group can be selected at once. */
  group?: string;
  /** Further words that find the option: "Frankfurt", "Arm", "GPU". */
  keywords?: string[];
}

export interface Section {
  title: string;
  description?: string;
  /** Fields at any depth, in order. An object is drawn without the children that are placed elsewhere. */
  fields: Pointer[];
  /** Folded until it is opened or something in it is looked for. */
  folded?: boolean;
}

/** Widgets that a schema can ask for. Without one, the schema's shape decides. */
export type WidgetName =
  /** A string enum as Cost against Stability. `options` run from the cost end to the stability end. */
  | 'tradeoff'
  /** An object that its `switch` property turns on and off. */
  | 'switched'
  /** A list that holds at most one item, drawn as a plain block. */
  | 'single'
  /** A list's item of a key and a value, drawn on one line. */
  | 'pair'
  /** A boolean for which unset is the same as its `default`, so that it has only two states. */
  | 'on-off'
  /** An integer from 0 to 100, with a slider. */
  | 'percent'
  /** Several lines of text; see `language` and `encoding`. */
  | 'code'
  /** A string of five cron fields in UTC, shown in words with its next runs. */
  | 'cron'
  /** A weekly window in UTC: `Sat:08:00-Sun:08:00`. */
  | 'time-window'
  /** A list of `{key, operator, values}`; `requirements` names the keys that get a multi-select. */
  | 'requirements'
  /** Any value, edited as YAML. */
  | 'yaml'
  /** Not drawn, and kept as it is. */
  | 'hidden';

export interface Ui {
  widget?: WidgetName;
  /** On the root. Whatever no section places is drawn after them. */
  sections?: Section[];
  /** On an object: these properties come first, in this order. */
  order?: string[];
  /** On an object: draw its properties as if they were its parent's. */
  inline?: boolean;
  /** On an object: each entry is a set of properties of which one is chosen. */
  choices?: { title: string; description?: string; among: string[] }[];
  /** Shown only while a sibling (a key) or any field (a pointer) has one of these values, or while it is set. */
  showWhen?: { field: string; is: Json[] };
  /** On an `on-off` option of an update: offered only when one of these fields of the document changes. */
  showWhenChanged?: Pointer[];
  /** Marked as required although a rule, not `required`, demands it. */
  required?: boolean;
  /** It takes a whole row, though its widget would share one. */
  wide?: boolean;
  /** `vCPU`, `GiB`, `seconds`. */
  unit?: string;
  placeholder?: string;
  /** What `pattern` asks for, in words: the message when it fails. */
  patternHint?: string;
  /** What leaving the field unset means: "amd64 only". */
  whenUnset?: string;
  /** What particular values mean: `{ value: 0, note: 'Starts no nodes.' }`. */
  notes?: { value: Json; note: string }[];
  /** On a scalar, or a list's `items`: labels for an `enum`, or suggestions where there is none. */
  options?: Option[];
  /** On a list or map: what one entry is called, for "Add taint". */
  itemName?: string;
  /** For `switched`: the boolean property. Default: `enabled`. */
  switch?: string;
  /** For `code`. With `json` on an object schema, the object itself is edited as JSON. */
  language?: 'shell' | 'json' | 'yaml' | 'text';
  /** For `code`: the text is stored encoded. */
  encoding?: 'base64';
  /** For `cron`: a schedule outside this grammar is not put into words. */
  cron?: CronDialect;
  /** For `requirements`. */
  requirements?: { key: string; title: string; whenUnset?: string; options: Option[] }[];
  /** The provider's own page about this field or kind. */
  docs?: string;
}
