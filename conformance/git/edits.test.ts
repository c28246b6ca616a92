import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { setAt } from '#core/pointer.ts';
import { exportFile } from '#server/work/code/export/file.ts';
import { hunksOf } from '#server/work/git/preview.ts';
import { launchSpec, styledChange } from '#server/work/git/testing/arbitraries.ts';
import { changeManifest, changeTerraform, subjectNamed, type Texts } from '#server/work/git/testing/edits.ts';
import { OVERLAY_CASES, OVERLAYS } from '#server/work/git/testing/overlays.ts';
import { TERRAFORM_CASES, WEB } from '#server/work/git/testing/terraform-cases.ts';
import { inFolder, kustomizeBuild, programAt } from './programs.ts';

const built = (files: Texts, path: string) =>
  new Map(
    parseAllDocuments(kustomizeBuild(files, path), { version: '1.1' }).map((each) => [
      each.getIn(['metadata', 'name']) as string,
      each.toJS(),
    ]),
  );

test('kustomize build gives each overlay the intended change, and changes whom the review names', async () => {
  const before = ['prod', 'staging'].map((overlay) => [overlay, built(OVERLAYS, overlay)] as const);
  for (const [title, values] of OVERLAY_CASES) {
    const change = await changeManifest(OVERLAYS, 'prod', 'prod-web', values);
    const others: string[] = [];
    for (const [overlay, was] of before) {
      for (const [name, now] of built({ ...OVERLAYS, ...change.texts }, overlay)) {
        if (name === 'prod-web')
          expect([was.get(name), now], title).toEqual([change.before, change.intended]);
        else if (JSON.stringify(now) !== JSON.stringify(was.get(name)))
          others.push(`NodePool ${name} in ${overlay}`);
      }
    }
    expect(change.alsoChanges, title).toEqual(others);
  }
});

test('kustomize build reads an edit of YAML in any style as the intended document', async () => {
  const files: Texts = {};
  const intended = new Map<string, unknown>();
  for (const [index, { written, after }] of fc.sample(styledChange, { seed: 61, numRuns: 120 }).entries()) {
    const name = `pool-${index}`;
    const original = written.replace('web', name);
    // Kustomize cannot write a key that looks like a number.
    if (/8080/.test(JSON.stringify(after))) continue;
    const { texts } = await changeManifest({ 'a.yaml': original }, '.', name, { '/spec': after.spec });
    files[`${name}.yaml`] = texts['a.yaml'] ?? original;
    intended.set(name, setAt(after, '/metadata/name', name));
  }
  expect(intended.size).toBeGreaterThan(40);
  const kustomization = JSON.stringify({ resources: Object.keys(files) });
  expect(built({ ...files, 'kustomization.yaml': kustomization }, '.')).toEqual(intended);
});

const formatted = (files: Texts): Texts =>
  inFolder(files, (run, folder) => {
    run(programAt('CODE_ENV', 'tofu'), 'fmt', '-recursive');
    return Object.fromEntries(
      Object.keys(files).map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
    );
  });

const under = (folder: string | number, files: Texts): Texts =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

test('tofu fmt has nothing to change in an edit of formatted code', async () => {
  const all: Texts = {};
  for (const [index, { files, subject, values }] of TERRAFORM_CASES.entries()) {
    const { texts } = await changeTerraform(files, subjectNamed(...subject), values);
    Object.assign(all, under(`${index}/before`, files), under(`${index}/after`, texts));
  }
  expect(formatted(all)).toEqual(all);
});

test('after any change, tofu fmt at most takes away padding that a removed name needed', async () => {
  const subject = subjectNamed(...WEB);
  const all: Texts = {};
  for (const [index, [before, after]] of fc
    .sample(fc.tuple(launchSpec, launchSpec), { seed: 61, numRuns: 60 })
    .entries()) {
    const { text } = exportFile(
      { ...subject.codeKind!, name: 'web', document: before, parent: 'o-1' },
      'terraform',
    );
    Object.assign(
      all,
      under(index, (await changeTerraform({ 'main.tf': text }, subject, { '': after })).texts),
    );
  }
  expect(Object.keys(all).length).toBeGreaterThan(50);
  for (const [path, text] of Object.entries(formatted(all))) {
    const ours = all[path]!.split('\n');
    expect(ours.map((line) => line.replace(/ +=/, ' =')).join('\n')).toBe(
      text.replaceAll(/^(.*?) +=/gm, '$1 ='),
    );
    expect(
      text.split('\n').filter((line, index) => line.length > ours[index]!.length),
      all[path],
    ).toEqual([]);
  }
});

test('git applies a patch with any amount of context, and with CRLF', () => {
  const files = {
    'a.txt': 'one\r\nprivate\r\ntwo\r\nprivate\r\nthree',
    'b c/d.txt': 'private\nprivate\nx\ny\n',
  };
  const edited = {
    'a.txt': 'one\r\nprivate\r\n2\r\nprivate\r\nthree\r\nfour',
    'b c/d.txt': 'private\nnew\nprivate\nx\n',
  };
  const hunks = (path: keyof typeof files) =>
    hunksOf(path, files[path], edited[path], (line) => !line.includes('private'));
  const patch = `# How to apply it.\n${(['a.txt', 'b c/d.txt'] as const).map((path) => `--- a/${path}\n+++ b/${path}\n${hunks(path)}`).join('')}`;
  inFolder({ ...files, patch }, (run, folder) => {
    run('git', 'apply', '--unidiff-zero', 'patch');
    for (const [path, text] of Object.entries(edited))
      expect(readFileSync(join(folder, path), 'utf8')).toBe(text);
  });
});
