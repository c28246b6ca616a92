import type { Hint } from '#core/api/kinds.ts';
import { layOver } from '#core/form/drafts.ts';
import { applyEdits, editsBetween, NO_EDITS, withEdit, type Edits } from '#core/form/edits.ts';
import { EMPTY_TIMELINE, record, redo, undo, type Timeline, type Travel } from '#core/form/undo.ts';
import { isError, type Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { createValidator, hasRules, type RuleEngine, type Validator } from '#core/validation/validate.ts';
import { createEditStore, type EditStore } from './editStore.ts';
import { isDue, remarksOn, standing, withoutRepeats, type Remark } from './issues.ts';
import { Audience, AudienceTree, type Subscribe } from './subscribers.ts';

/** What the edits are laid on. */
export interface Ground {
  schema: Schema;
  base: JsonObject;
  /** Whether each hidden value is set. Absent while creating, when there is nothing stored to differ from. */
  secrets?: Record<Pointer, boolean>;
  hints?: Record<Pointer, Hint>;
}

/** How many machines each option would bring, by field and value. */
export type OptionNotes = Record<string, Record<string, { count: number; reason?: string }>>;

export interface FormState extends Ground {
  /** `base`, unless the document is being created. */
  stored: JsonObject | undefined;
  edits: Edits;
  draft: JsonObject;
  /** The issues to show now. */
  issues: Issue[];
  submitted: boolean;
  timeline: Timeline<Edits>;
  /** Has every key that needs a field. It is renewed only by changes that come from no field, such as an undo. */
  outline: JsonObject;
  /** The field to bring into view. Each request is a new object. */
  target: { path: Pointer } | undefined;
  optionNotes: OptionNotes;
}

const MOVED_BY_TYPING = ['draft', 'edits', 'timeline'] as const;

/** All of the state that most keystrokes leave as it is. */
export type Setting = Omit<FormState, (typeof MOVED_BY_TYPING)[number]>;

function sameSetting(before: FormState, after: FormState): boolean {
  const keys = Object.keys(after) as (keyof FormState)[];
  return keys.every((key) => before[key] === after[key] || MOVED_BY_TYPING.some((moved) => moved === key));
}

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
  readonly #store: EditStore;
  readonly #ofAnything = new Audience();
  readonly #ofSetting = new Audience();
  readonly #ofValues = new AudienceTree();
  readonly #remarks = new Map<string, Remark[]>();
  /** Text in a widget that is no value yet, such as half-typed YAML. It blocks like any error. */
  readonly #unreadable = new Map<string, Issue>();

  constructor(ground: Ground, draft: JsonObject = ground.base) {
    this.#validate = createValidator(ground.schema);
    this.#state = {
      ...ground,
      stored: ground.secrets && ground.base,
      edits: NO_EDITS,
      draft: ground.base,
      issues: [],
      submitted: false,
      timeline: EMPTY_TIMELINE,
      outline: layOver(ground.base, draft),
      target: undefined,
      optionNotes: {},
    };
    this.#published = this.#state;
    this.#store = createEditStore({
      onEdits: (edits) =>
        this.#check({ edits, draft: applyEdits(this.#state.schema, this.#state.base, edits) }),
      onSubmitted: () => this.#check({ submitted: true }),
      findErrors: async () => {
        await this.#loadRules();
        return this.#ownIssues(this.#state).filter(isError);
      },
    });
    // What is stored can only warn, so checking it waits for `finishLoading` or the first edit.
    if (draft !== ground.base) this.#store.write(editsBetween(ground.base, draft));
  }

  get state(): FormState {
    return this.#state;
  }

  /** Whether a widget holds text that has not reached the draft. */
  get hasUnreadableText(): boolean {
    return this.#unreadable.size > 0;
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

  /** Takes a whole draft, such as one typed as YAML. */
  replace(draft: JsonObject, subject?: string): void {
    const { base, edits, timeline } = this.#state;
    this.#write(editsBetween(base, draft), {
      timeline: record(timeline, edits, subject),
      outline: layOver(base, draft),
    });
  }

  /** Moves on to a newer base or schema. Earlier steps were about the old one, so they cannot be undone. */
  rebase(ground: Ground, draft: JsonObject): void {
    if (ground.schema !== this.#state.schema) this.#validate = createValidator(ground.schema, this.#rules);
    this.#write(editsBetween(ground.base, draft), {
      ...ground,
      stored: ground.secrets && ground.base,
      timeline: EMPTY_TIMELINE,
      outline: layOver(ground.base, draft),
    });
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
    if (JSON.stringify(optionNotes) !== JSON.stringify(this.#state.optionNotes))
      this.#publish({ optionNotes });
  }

  /** Does what the form could be used without. */
  finishLoading(): Promise<void> {
    this.#check({});
    return this.#loadRules();
  }

  submit(onValid: (draft: JsonObject) => void, onInvalid: () => void): Promise<void> {
    return this.#store.submit(() => onValid(this.#state.draft), onInvalid);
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

  #travel(travel: Travel<Edits> | undefined): void {
    if (!travel) return;
    const { schema, base } = this.#state;
    const outline = layOver(base, applyEdits(schema, base, travel.present));
    this.#write(travel.present, { timeline: travel.timeline, outline });
  }

  /** The store answers at once through `onEdits`, which publishes everything together. */
  #write(edits: Edits, alongside: Partial<FormState>): void {
    this.#state = { ...this.#state, ...alongside };
    this.#store.write(edits);
  }

  #ownIssues({ draft, stored, secrets }: FormState): Issue[] {
    return [...this.#unreadable.values(), ...this.#validate(draft, { base: stored, secrets })];
  }

  #check(change: Partial<FormState>): void {
    const next = { ...this.#state, ...change };
    const own = this.#ownIssues(next).filter(
      (issue) => next.submitted || isDue(issue, next.draft, next.edits),
    );
    const remarks = standing([...this.#remarks.values()].flat(), next.draft);
    const issues = withoutRepeats([...this.#unreadable.values(), ...remarks, ...own]);
    this.#publish(JSON.stringify(issues) === JSON.stringify(next.issues) ? change : { ...change, issues });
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
