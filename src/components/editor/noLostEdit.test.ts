import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { bringIn } from '#core/form/bring-in.ts';
import { canResume, resume } from '#core/form/resume.ts';
import { snapshot } from '#core/form/stored-draft.ts';
import { applyYaml, discardYaml, leaveYaml, standingYaml, typeYaml } from '#core/form/typed-yaml.ts';
import { writeYaml } from '#core/form/yaml.ts';
import { equal } from '#core/json.ts';
import { getAt, setAt } from '#core/pointer.ts';
import { pool } from '#core/testing/pool.ts';
import { DocumentForm } from '#src/components/form/state/DocumentForm.ts';
import { DraftSlot } from './draftStorage.ts';
import { stubStorage } from './testing/storage.ts';

// The model knows a document only as a few independent values, each written once and so known by its text. It
// predicts every question, and every value after each step.

const [SECRET, SCRIPT, LIST] = ['/cloud/apiKey', '/script', '/args'];
const OPEN = ['/labels/a', '/labels/b~1c', LIST, '/users/0/shell', '/users/1/shell'];
const FRAME = {
  labels: { fixed: 'x' },
  cloud: { enabled: true },
  users: [{ login: 'ops' }, { login: 'ci' }],
};
const { labels, args } = pool.properties;
const users = { ...pool.properties.users, items: { type: 'object' } };
const KINDS = {
  'with hidden values': { schema: pool, paths: [...OPEN, SCRIPT, SECRET] },
  'without any': { schema: { type: 'object', properties: { labels, args, users } }, paths: OPEN },
};

const isTheirs = (value) => value?.startsWith('theirs') === true;
/** A colleague's secret is in no document: its text serves as its mark. */
const wire = (path, value) =>
  path === SECRET && isTheirs(value) ? undefined : path === LIST && value ? ['first', value] : value;
const documentOf = (values) =>
  Object.entries(values).reduce((document, [path, value]) => setAt(document, path, wire(path, value)), FRAME);
const versionOf = (values) => ({
  base: documentOf(values),
  secrets: {},
  secretVersions: values[SECRET] && { [SECRET]: values[SECRET] },
});
const yamlOf = (values) => writeYaml(setAt(documentOf(values), SECRET, undefined));

function simulate({ schema, paths }, steps, seen) {
  const storage = stubStorage();
  const fill = (valueAt) => Object.fromEntries(paths.map((path) => [path, valueAt(path)]));
  let [written, visits] = [0, 0];
  let stored = fill((path) => `theirs ${path === SCRIPT ? 'hidden ' : ''}at first`);
  /** What each editor has left in the browser, by its id. */
  const drafts = new Map();
  const tabs = [open(), open()];

  function open() {
    const id = String((visits += 1));
    const form = new DocumentForm({ schema, ...versionOf(stored) });
    const slot = new DraftSlot('key', id);
    const offers = slot.found.map((offer) => {
      const [from, kept] = [...drafts].find(([, { raw }]) => sameContent(raw, offer));
      return { offer, from, ...kept };
    });
    for (const { raw } of drafts.values())
      expect(offers.some(({ offer }) => sameContent(raw, offer))).toBe(true);
    return { id, form, slot, offers, base: stored, values: stored, past: [], future: [] };
  }

  function store(tab) {
    const raw = snapshot(tab.form.state, undefined, []);
    tab.slot.hold(raw);
    const waiting = tab.yaml?.waiting ? tab.yaml : undefined;
    expect(raw !== undefined).toBe(waiting !== undefined || !equal(tab.base, tab.values));
    if (waiting) expect(raw.yaml ? 'kept' : raw.unreadable).toEqual(paths === OPEN ? 'kept' : ['']);
    const values = fill((path) => (OPEN.includes(path) ? tab.values : tab.base)[path]);
    if (raw) drafts.set(tab.id, { raw, base: tab.base, values, yaml: raw.yaml && waiting });
    else drafts.delete(tab.id);
  }

  const clashes = (base, theirs, mine) =>
    paths.filter((path) => new Set([base[path], theirs[path], mine[path]]).size === 3);
  const joined = (base, theirs, mine, yielded) =>
    fill((path) => (mine[path] === base[path] || yielded.includes(path) ? theirs : mine)[path]);

  /** Expects a question about just the values that clash, and answers it. Undefined if it is closed unanswered. */
  function merged({ form }, kind, base, theirs, mine, choice) {
    const clashing = clashes(base, theirs, mine);
    if (clashing.length === 0) return joined(base, theirs, mine, []);
    const { question } = form.state;
    expect([question?.kind, question?.conflicts.map(({ path }) => path).toSorted()]).toEqual([
      kind,
      clashing.toSorted(),
    ]);
    seen.add(clashing.includes(SECRET) ? 'secret' : kind);
    if (choice % 5 === 0) return form.withdrawQuestion();
    const yielded = clashing.filter((_, at) => (choice >> at) % 2 === 1);
    question.answer(question.conflicts.filter(({ path }) => yielded.includes(path)));
    return joined(base, theirs, mine, yielded);
  }

  function step(tab, values, subject?) {
    if (equal(values, tab.values)) return;
    if (!subject || subject !== tab.subject)
      Object.assign(tab, { past: [...tab.past, tab.values], future: [] });
    Object.assign(tab, { values, subject });
  }

  function travel(tab, from, to, direction) {
    tab.form[direction]();
    if (tab[from].length === 0) return;
    Object.assign(tab, {
      values: tab[from].at(-1),
      [from]: tab[from].slice(0, -1),
      [to]: [...tab[to], tab.values],
    });
    tab.subject = undefined;
  }

  const newValue = (who, path, choice) =>
    choice % 4 === 0 && path !== SECRET
      ? undefined
      : `${who} ${OPEN.includes(path) ? '' : 'hidden '}${(written += 1)}`;

  function type(tab, path, choice, broken) {
    const before = tab.yaml ?? { from: tab.values, typed: tab.values };
    const typed = path ? { ...before.typed, [path]: newValue('mine', path, choice) } : before.typed;
    const text = `${yamlOf(typed)}${broken ? 'unfinished: [' : ''}`;
    tab.form.update((editing) => typeYaml(editing, text));
    expect(standingYaml(tab.form.state).text).toBe(text);
    const waiting = broken || clashes(before.from, tab.values, typed).length > 0;
    tab.yaml = { from: waiting ? before.from : typed, typed, waiting, broken };
    if (!waiting) step(tab, joined(before.from, tab.values, typed, []), 'yaml');
  }

  function chooseYaml(tab, choice) {
    if (!tab.yaml?.waiting || tab.yaml.broken) return;
    const { from, typed } = tab.yaml;
    const asked = clashes(from, tab.values, typed).length > 0;
    tab.form.merge(applyYaml);
    const values = merged(tab, 'yaml', from, tab.values, typed, choice);
    if (!values) return;
    step(tab, values, asked ? undefined : 'yaml');
    tab.yaml = asked ? undefined : { from: typed, typed };
  }

  function withdraw(tab, found) {
    tab.slot.drop(found.offer);
    tab.offers = tab.offers.filter((other) => other !== found);
    for (const [id, { raw }] of drafts) if (id !== tab.id && sameContent(raw, found.offer)) drafts.delete(id);
  }

  const actions = {
    edit(tab, path, choice) {
      const value = newValue('mine', path, choice);
      if (value === tab.values[path]) return;
      tab.form.edit([{ path, value: wire(path, value) }]);
      step(tab, { ...tab.values, [path]: value });
    },
    colleague: (_, path, choice) => (stored = { ...stored, [path]: newValue('theirs', path, choice) }),
    undo: (tab) => travel(tab, 'past', 'future', 'undo'),
    redo: (tab) => travel(tab, 'future', 'past', 'redo'),
    typeYaml: (tab, path, choice) => type(tab, path === SECRET ? undefined : path, choice, choice % 3 > 0),
    mendYaml(tab, _, choice) {
      type(tab, undefined, choice, false);
      chooseYaml(tab, choice);
    },
    discardYaml(tab) {
      tab.form.update(discardYaml);
      tab.yaml = undefined;
    },
    bringIn(tab, _, choice) {
      const { base, values: before } = tab;
      tab.form.merge((editing) => bringIn(editing, versionOf(stored)));
      const values = merged(tab, 'colleague', base, stored, before, choice);
      if (!values) return;
      const overridden = clashes(base, stored, before).filter((path) => values[path] === before[path]);
      const theirsStand = paths.filter((path) => stored[path] !== base[path] && !overridden.includes(path));
      const carry = (steps) =>
        steps
          .map((each) => joined(base, stored, each, theirsStand))
          .filter((each, at, all) => !equal(each, all[at + 1] ?? values));
      Object.assign(tab, {
        base: stored,
        values,
        past: carry(tab.past),
        future: carry(tab.future),
        subject: undefined,
      });
    },
    store,
    reload(tab) {
      store(tab);
      tabs[tabs.indexOf(tab)] = open();
    },
    resume(tab, _, choice) {
      const found = tab.offers[choice % tab.offers.length];
      if (!found || !canResume(tab.form.state, found.offer)) return;
      tab.form.merge((editing) => resume(editing, found.offer));
      const resumed = merged(tab, 'colleague-since-draft', found.base, tab.base, found.values, choice);
      const values = resumed && merged(tab, 'draft', tab.base, resumed, tab.values, choice >> 1);
      if (!values) return;
      step(tab, values);
      tab.yaml = found.yaml ?? tab.yaml;
      store(tab);
      withdraw(tab, found);
    },
    discardDraft: (tab) => tab.offers[0] && withdraw(tab, tab.offers[0]),
  };

  for (const [name, which, place, choice] of steps) {
    const tab = tabs[which];
    // Anything else that is done in a tab takes the caret out of its YAML.
    if (!['typeYaml', 'mendYaml', 'colleague', 'store'].includes(name)) {
      tab.form.update(leaveYaml);
      if (!tab.yaml?.waiting) tab.yaml = undefined;
    }
    actions[name](tab, paths[place % paths.length], choice);

    const { question, draft, base, timeline, yaml } = tab.form.state;
    expect(question).toBeUndefined();
    expect({ base, draft }).toEqual({ base: documentOf(tab.base), draft: documentOf(tab.values) });
    expect([timeline.past.length, timeline.future.length]).toEqual([tab.past.length, tab.future.length]);
    expect(yaml?.applied === false).toBe(tab.yaml?.waiting === true);
    // No step, and so no undo, brings back a value that a colleague has since replaced.
    for (const path of paths)
      if (isTheirs(tab.values[path])) expect(getAt(draft, path)).toEqual(getAt(base, path));
    expect([...storage.values()].join()).not.toContain('hidden');
    expect([...storage.keys()].toSorted()).toEqual([...drafts.keys()].map((id) => `key#${id}`).toSorted());
  }
}

const sameContent = (a, b) => equal({ ...a, savedAt: '' }, { ...b, savedAt: '' });

const WEIGHTS = {
  edit: 8,
  colleague: 5,
  undo: 4,
  redo: 2,
  typeYaml: 4,
  mendYaml: 3,
  discardYaml: 1,
  bringIn: 4,
  store: 1,
  reload: 2,
  resume: 4,
  discardDraft: 1,
};
const action = fc.constantFrom(
  ...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name)),
);
const runs = fc.array(fc.noBias(fc.tuple(action, fc.constantFrom(0, 0, 0, 1), fc.nat(34), fc.nat(255))), {
  maxLength: 60,
  size: 'max',
});

afterEach(() => vi.unstubAllGlobals());

test.each(Object.keys(KINDS))(
  'no mix of edits, undo, YAML, drafts, two tabs and a colleague loses a value without a question, in a kind %s',
  (name) => {
    const seen = new Set();
    fc.assert(
      fc.property(runs, (steps) => simulate(KINDS[name], steps, seen)),
      { seed: 12, numRuns: 150 },
    );
    const secret = KINDS[name].paths.includes(SECRET) ? ['secret'] : [];
    expect(seen).toEqual(new Set(['colleague', 'colleague-since-draft', 'draft', 'yaml', ...secret]));
  },
);
