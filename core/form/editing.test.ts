import { expect, test } from 'vitest';
import { pool } from '../testing/pool.ts';
import { bringIn } from './bring-in.ts';
import { withDraft } from './editing.ts';
import { applyEdits, NO_EDITS } from './edits.ts';
import { notesOnResuming, preview, resume } from './resume.ts';
import { snapshot, toStored } from './stored-draft.ts';
import { applyYaml, leaveYaml, standingYaml, typeYaml } from './typed-yaml.ts';
import { EMPTY_TIMELINE } from './undo.ts';
import { confirmBeforeDroppingText } from './unreadable.ts';

const open = (base, ...drafts) =>
  drafts.reduce((editing, draft) => withDraft(editing, draft), {
    schema: pool,
    base,
    draft: base,
    edits: NO_EDITS,
    timeline: EMPTY_TIMELINE,
  });
const steps = ({ base, timeline }) => timeline.past.map((edits) => applyEdits(pool, base, edits));
const [ops, ci, web] = ['ops', 'ci', 'web'].map((login) => ({ login }));

test('a draft and later edits of one keyed list both stay, and of one plain list are a question', () => {
  const base = { users: [ops], args: ['a'] };
  const stored = toStored(pool, base, { users: [ops, ci], args: ['a', 'b'] });
  const question = resume(open(base, { users: [web, ops], args: ['a', 'c'] }), stored);
  expect(question).toMatchObject({
    kind: 'draft',
    conflicts: [{ path: '/args', theirs: ['a', 'b'], mine: ['a', 'c'] }],
  });
  expect(question.resolve([]).draft).toEqual({ users: [web, ops, ci], args: ['a', 'c'] });
});

test('a draft replaces the copy that it grew from, and clashes with any other', () => {
  const copy = { size: 1, args: ['a'] };
  const stored = snapshot(open({}, { size: 2 }), copy, []);
  expect(resume(open({}, copy), stored, copy).draft).toEqual({ size: 2 });
  const imported = { size: 3 };
  expect(resume(open({}, imported), stored, imported).conflicts).toEqual([
    { path: '/size', theirs: 2, mine: 3 },
  ]);
});

test("a copy's draft gets its sensitive text from the copy, and warns only if that was edited", () => {
  const copy = { size: 1, script: 'boot' };
  const reopened = open({}, copy);
  const untouched = snapshot(open({}, { ...copy, size: 2 }), copy, []);
  expect(resume(reopened, untouched, copy).draft).toEqual({ size: 2, script: 'boot' });
  expect(notesOnResuming(reopened, untouched, copy)).toEqual([]);
  const edited = snapshot(open({}, { ...copy, script: 'other' }), copy, []);
  expect(notesOnResuming(reopened, edited, copy)).toMatchObject([{ path: '/script' }]);
  expect(notesOnResuming(open({}), untouched)).toMatchObject([{ path: '/script' }]);
});

test('without the import that it grew from, a draft names all that it changes, and keeps its marks', () => {
  const [base, imported] = [{ size: 1 }, { size: 1, args: ['a'] }];
  const stored = snapshot(open(base, { ...imported, zones: ['z'] }), imported, [], ['/size']);
  expect(preview(open(base, imported), stored, imported).edited).toEqual(['/zones']);
  expect(preview(open(base), stored).edited).toEqual(['/args', '/zones']);
  expect(notesOnResuming(open(base), stored)).toMatchObject([{ path: '/size', listed: true }]);
});

test('a chosen value stays chosen in earlier steps, where its item had another place', () => {
  const withShell = (shell) => ({ ...ops, shell });
  const editing = open(
    { users: [withShell('sh')] },
    { users: [withShell('zsh')] },
    { users: [ci, withShell('zsh')] },
  );
  const resolved = bringIn(editing, { base: { users: [withShell('bash')] } }).resolve([]);
  expect(steps(resolved)).toEqual([{ users: [withShell('bash')] }, { users: [withShell('zsh')] }]);
});

test('no undo brings back an earlier edit over a colleague’s change that raised no question', () => {
  const editing = open({ size: 1 }, { size: 2 }, { size: 1, args: [] });
  expect(steps(bringIn(editing, { base: { size: 3 } }))).toEqual([{ size: 3 }]);
});

test('a secret typed into the form outlives YAML typed around it, and its block is not removed unasked', () => {
  const base = { files: [], cloud: { enabled: true } };
  const typed = { cloud: { enabled: true, apiKey: 'typed' } };
  expect(typeYaml(open(base, typed), 'cloud: {enabled: false}').draft.cloud).toEqual({
    enabled: false,
    apiKey: 'typed',
  });

  const meanwhile = withDraft(leaveYaml(typeYaml(open(base), 'size: [')), typed);
  expect(applyYaml(typeYaml(meanwhile, 'size: 1')).conflicts).toMatchObject([{ path: '/cloud' }]);
});

test('a secret in unreadable YAML does not replace one that was brought in meanwhile unasked', () => {
  const base = { cloud: { enabled: true } };
  const text = 'cloud: {enabled: true, apiKey: mine';
  const moved = bringIn(typeYaml(open(base), text), { base, secretVersions: { '/cloud/apiKey': 'new' } });
  const question = applyYaml(typeYaml(moved, `${text}}`));
  expect(question.conflicts).toEqual([{ path: '/cloud/apiKey', mine: 'mine' }]);
  expect(question.resolve(question.conflicts).draft).toEqual(base);
});

test('mended text stays until the caret leaves it, and typing on keeps the form’s change', () => {
  const meanwhile = withDraft(leaveYaml(typeYaml(open({ size: 1 }), 'size: 1\nargs: [')), { size: 2 });
  const mended = typeYaml(typeYaml(meanwhile, 'size: 1\nargs: []'), 'size: 1\nargs: [a]');
  expect(mended.draft).toEqual({ size: 2, args: ['a'] });
  expect(standingYaml(mended).text).toBe('size: 1\nargs: [a]');
  expect(standingYaml(leaveYaml(mended))).toBeUndefined();
});

test('a merge asks before it changes a field that holds unfinished text', () => {
  const editing = open({ unknown: { a: 1 }, size: 1 });
  const question = confirmBeforeDroppingText(
    editing,
    ['/unknown'],
    bringIn(editing, { base: { unknown: { a: 2 }, size: 2 } }),
  );
  expect(question).toMatchObject({ kind: 'unreadable', conflicts: [{ path: '/unknown', theirs: { a: 2 } }] });
  expect(question.resolve([]).draft).toEqual({ unknown: { a: 1 }, size: 2 });
  expect(question.resolve(question.conflicts).draft).toEqual({ unknown: { a: 2 }, size: 2 });
});
