import type { Hint } from '#core/api/kinds.ts';
import type { Conflict } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { layOver } from '#core/form/drafts.ts';
import {
  isQuestion,
  onVersion,
  withDraft,
  type Editing,
  type Outcome,
  type Question,
  type Version,
} from '#core/form/editing.ts';
import { applyEdits, editsBetween, NO_EDITS, withEdit, type Edits } from '#core/form/edits.ts';
import { EMPTY_TIMELINE, record, redo, undo, type UndoResult } from '#core/form/undo.ts';
import { confirmBeforeDroppingText } from '#core/form/unreadable.ts';
import { isError, type Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { createValidator, hasRules, type RuleEngine, type Validator } from '#core/validation/validate.ts';
import { formControl } from './formControl.ts';
import { isDue, remarksOn, stillValid, withoutRepeats, type Remark } from './issues.ts';
import { Subscribers, PathSubscribers, type Subscribe } from './subscribers.ts';

/** What the edits are laid on. */
export interface FormSource extends Version {
  schema: Schema;
  hints?: Record<Pointer, Hint>;
}

/** How many machines each option would bring, by field and value. */
export type OptionNotes = Record<string, Record<string, { count: number; reason?: string }>>;

export interface OpenQuestion extends Omit<Question, 'resolve'> {
  answer: (yielded: Conflict[]) => void;
}

export interface FormState extends FormSource, Editing {
  /** `base`, unless the document is being created. */
  stored: JsonObject | undefined;
  /** The merge that waits for the user's choice. Any edit withdraws it. */
  question: OpenQuestion | undefined;
  /** The issues to show now. */
  issues: Issue[];
  /** The errors that block, from the first submit on. */
  errors: Issue[];
  /** Errors found elsewhere, such as a provider's. They do not block another try. */
  refusals: Issue[];
  submitted: boolean;
  /** Where the draft differs from its base. */
  dirty: Pointer[];
  /** Has every key that needs a field. It is renewed only by changes that come from no field, such as an undo. */
  outline: JsonObject;
  /** The field to bring into view. Each request is a new object. */
  target: { path: Pointer } | undefined;
  optionNotes: OptionNotes;
}

const MOVED_BY_TYPING = ['draft', 'edits', 'dirty', 'timeline', 'yaml'] as const;

/** All of the state that most keystrokes leave as it is. */
export type Setting = Omit<FormState, (typeof MOVED_BY_TYPING)[number]>;

function sameSetting(before: FormState, after: FormState): boolean {
  const keys = Object.keys(after) as (keyof FormState)[];
  return keys.every((key) => before[key] === after[key] || MOVED_BY_TYPING.some((moved) => moved === key));
}

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export interface Edit {
  path: Pointer;
  value?: Json;
}

/** One document being edited. Fields subscribe to the parts that they draw, so a keystroke reaches one field. */
export class DocumentForm {
  #state: FormState;
  #published: FormState;
  #validate: Validator;
  #rules: RuleEngine | undefined;
  #loadingRules: Promise<void> | undefined;
  readonly #control = formControl(
    () => this.#ownIssues(this.#state).filter(isError),
    (errors) => {
      if (!isSame(errors, this.#state.errors)) this.#publish({ errors });
    },
  );
  readonly #ofAnything = new Subscribers();
  readonly #ofSetting = new Subscribers();
  readonly #ofValues = new PathSubscribers();
  readonly #remarks = new Map<string, Remark[]>();
  /** Text in a widget that is no value yet, such as half-typed YAML. It blocks like any error. */
  readonly #unreadable = new Map<string, Issue>();

  constructor(source: FormSource, draft: JsonObject = source.base) {
    this.#validate = createValidator(source.schema);
    this.#state = {
      ...source,
      stored: source.secrets && source.base,
      edits: NO_EDITS,
      draft: source.base,
      issues: [],
      errors: [],
      refusals: [],
      submitted: false,
      dirty: [],
      timeline: EMPTY_TIMELINE,
      yaml: undefined,
      question: undefined,
      outline: layOver(source.base, draft),
      target: undefined,
      optionNotes: {},
    };
    this.#published = this.#state;
    // What is stored can only warn, so checking it waits for `finishLoading` or the first edit.
    if (draft !== source.base) this.#write(editsBetween(source.base, draft));
  }

  get state(): FormState {
    return this.#state;
  }

  /** Whether a widget or the YAML pane holds text that has not reached the draft. */
  get hasUnreadableText(): boolean {
    return this.#unreadable.size > 0 || this.#state.yaml?.applied === false;
  }

  /** The fields that hold such text. The pane, which reports at the root, is none. */
  get unreadableFields(): Pointer[] {
    const paths = [...this.#unreadable.values()].map(({ path }) => path);
    return this.#state.yaml?.applied === false ? paths.filter((path) => path !== '') : paths;
  }

  readonly subscribe: Subscribe = this.#ofAnything.subscribe;
  readonly subscribeToSetting: Subscribe = this.#ofSetting.subscribe;

  /** For changes of the setting, and of the draft at or beneath `path`. */
  subscriberAt(path: Pointer): Subscribe {
    return this.#ofValues.at(path).subscribe;
  }

  /** Sets or unsets fields as one step. Steps with the same `subject` undo together. */
  edit(changes: Edit[], subject?: string): void {
    const edits = changes.reduce((all, { path, value }) => withEdit(all, path, value), this.#state.edits);
    this.#write(edits, { timeline: record(this.#state.timeline, this.#state.edits, subject) });
  }

  /** Takes a whole draft, as one step. */
  replace(draft: JsonObject): void {
    this.update((editing) => withDraft(editing, draft));
  }

  /** Lays the same draft, and the steps that led to it, on another base or schema. */
  rebase(source: FormSource): void {
    const { schema, hints } = source;
    const next = onVersion(this.#state, source, this.#state.draft);
    if (schema !== this.#state.schema) this.#validate = createValidator(schema, this.#rules);
    this.#take(next, { schema, hints });
  }

  /** Makes a transition that needs no choice. */
  update(transition: (editing: Editing) => Editing): void {
    const before = this.#state;
    const next = transition(before);
    if (next.edits !== before.edits) this.#take(next);
    else if (next.yaml?.text !== before.yaml?.text) this.#publish({ yaml: next.yaml, question: undefined });
    else if (next.yaml !== before.yaml) this.#publish({ yaml: next.yaml });
  }

  /** Makes a transition that joins two sides' changes. Where they clash, it waits as `state.question`. */
  merge(transition: (editing: Editing) => Outcome, onMerged?: () => void): void {
    const follow = (outcome: Outcome): void => {
      if (isQuestion(outcome)) {
        const { kind, conflicts, resolve } = outcome;
        this.#publish({ question: { kind, conflicts, answer: (yielded) => follow(resolve(yielded)) } });
      } else {
        this.#take(outcome);
        onMerged?.();
      }
    };
    follow(confirmBeforeDroppingText(this.#state, this.unreadableFields, transition(this.#state)));
  }

  withdrawQuestion(): void {
    this.#publish({ question: undefined });
  }

  undo(): void {
    this.#travel(undo(this.#state.timeline, this.#state.edits));
  }

  redo(): void {
    this.#travel(redo(this.#state.timeline, this.#state.edits));
  }

  reveal(path: Pointer): void {
    this.#publish({ target: { path } });
  }

  /** Shows issues found elsewhere, in place of the last ones from that source. They never block. */
  remark(source: string, issues: Issue[]): void {
    if (issues.length === 0 && !this.#remarks.get(source)?.length) return;
    this.#remarks.set(source, remarksOn(this.#state.draft, issues));
    this.#check({});
  }

  /** The draft came whole from elsewhere, so all its faults are due at once, beside the notes that came with it. */
  startFrom(notes: Issue[]): void {
    this.#remarks.set('start', remarksOn(this.#state.draft, notes));
    this.#check({ submitted: true });
  }

  setUnreadable(widgetId: string, issue: Issue | undefined): void {
    if (issue) this.#unreadable.set(widgetId, issue);
    else if (!this.#unreadable.delete(widgetId)) return;
    this.#check({});
  }

  setOptionNotes(optionNotes: OptionNotes): void {
    // New notes reach every field, and most answers bring the same ones again.
    if (!isSame(optionNotes, this.#state.optionNotes)) this.#publish({ optionNotes });
  }

  /** Loads and runs the checks that the first paint did not wait for. */
  finishLoading(): Promise<void> {
    this.#check({});
    return this.#loadRules();
  }

  async submit(onValid: (draft: JsonObject) => void, onInvalid: (errors: Issue[]) => void): Promise<void> {
    const { edits } = this.#state;
    await this.#loadRules();
    // Someone who typed on while the rules loaded is not interrupted.
    if (edits !== this.#state.edits) return;
    this.#check({ submitted: true });
    if (await this.#control.submit()) onValid(this.#state.draft);
    else onInvalid(this.#state.errors);
  }

  /** CEL is large, so it arrives late. Without it the gateway still checks every rule. */
  #loadRules(): Promise<void> {
    if (!hasRules(this.#state.schema)) return Promise.resolve();
    this.#loadingRules ??= import('#core/validation/cel/rules.ts').then(
      ({ celRules }) => {
        this.#rules = celRules;
        this.#validate = createValidator(this.#state.schema, celRules);
        this.#check({});
      },
      () => (this.#loadingRules = undefined),
    );
    return this.#loadingRules;
  }

  #take(next: Editing, alongside: Partial<FormSource> = {}): void {
    const { base, secrets, secretVersions, edits, draft, timeline, yaml } = next;
    const [stored, outline] = [secrets && base, layOver(base, draft)];
    this.#write(edits, { ...alongside, base, secrets, secretVersions, stored, timeline, yaml, outline });
  }

  #travel(travel: UndoResult<Edits> | undefined): void {
    if (!travel) return;
    const { schema, base } = this.#state;
    const outline = layOver(base, applyEdits(schema, base, travel.present));
    this.#write(travel.present, { timeline: travel.timeline, outline });
  }

  #write(edits: Edits, alongside: Partial<FormState> = {}): void {
    const { schema, base } = { ...this.#state, ...alongside };
    const draft = applyEdits(schema, base, edits);
    const dirty = this.#control.setChanged(diff(schema, base, draft).map(({ path }) => path));
    this.#check({ ...alongside, edits, draft, dirty, question: undefined });
  }

  #ownIssues({ draft, stored, secrets }: FormState): Issue[] {
    return [...this.#unreadable.values(), ...this.#validate(draft, { base: stored, secrets })];
  }

  #check(change: Partial<FormState>): void {
    const next = { ...this.#state, ...change };
    const own = this.#ownIssues(next).filter(
      (issue) => next.submitted || isDue(issue, next.draft, next.edits),
    );
    const remarks = stillValid([...this.#remarks.values()].flat(), next.draft);
    const issues = withoutRepeats([...this.#unreadable.values(), ...remarks, ...own]);
    this.#publish(
      isSame(issues, next.issues) ? change : { ...change, issues, refusals: remarks.filter(isError) },
    );
    if (next.submitted) this.#control.validate();
  }

  #publish(change: Partial<FormState>): void {
    const before = this.#published;
    this.#published = this.#state = { ...this.#state, ...change };
    if (sameSetting(before, this.#state)) {
      this.#ofValues.notifyChanged(before.draft, this.#state.draft);
    } else {
      this.#ofValues.notifyAll();
      this.#ofSetting.notify();
    }
    this.#ofAnything.notify();
  }
}
