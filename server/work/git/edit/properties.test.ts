import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { getAt, setAt } from '#core/pointer.ts';
import { exportFile } from '../../code/export/file.ts';
import { importFile } from '../../code/import/file.ts';
import { hunksOf } from '../preview.ts';
import { launchSpec, pathsIn, styledChange } from '../testing/arbitraries.ts';
import { changeManifest, changeTerraform, linesChanged, subjectNamed } from '../testing/edits.ts';
import { WEB } from '../testing/terraform-cases.ts';
import { applyStep, stepsBetween } from './steps.ts';
import { likeOriginal, plain } from './text.ts';

const runs = (numRuns: number) => ({ seed: 16, numRuns });
const NEIGHBOUR = '# a neighbour\nkind:   ConfigMap\ndata: {a:  b}   # odd spacing\n';
const commentsIn = (text: string): string[] => text.match(/# (?:above|beside) \d+/g) ?? [];

test('the steps between two documents lead from one to the other', () => {
  fc.assert(
    fc.property(styledChange, ({ before, after }) => {
      expect(stepsBetween(before, after).reduce(applyStep, before)).toEqual(after);
    }),
    runs(500),
  );
});

test('YAML of any style takes any change, and its neighbours and line ends stay', async () => {
  await fc.assert(
    fc.asyncProperty(
      styledChange,
      fc.constantFrom('\n', '\r\n'),
      async ({ before, after, written, syntax }, end) => {
        const [lead, tail] = syntax === 'json' ? ['', ''] : [`${NEIGHBOUR}---\n`, `---\n${NEIGHBOUR}`];
        const file = (lead + written + tail).replaceAll('\n', end);
        const { texts } = await changeManifest({ 'a.yaml': file }, '.', 'web', { '/spec': after.spec });
        const result = texts['a.yaml'] ?? file;
        // Read by other means than the editor's own check.
        const read =
          syntax === 'json' ? JSON.parse(result) : parseAllDocuments(result, { version: '1.1' })[1]!.toJS();
        expect(read).toEqual(after);
        expect(plain(result).startsWith(lead) && plain(result).endsWith(tail)).toBe(true);
        expect(new Set(result.match(/\r?\n/g))).toEqual(new Set([end]));
        const onlyAdds = stepsBetween(before, after).every(
          (step, index, steps) =>
            step.inserts || getAt(steps.slice(0, index).reduce(applyStep, before), step.path) === undefined,
        );
        if (onlyAdds) expect(commentsIn(result)).toEqual(commentsIn(file));
      },
    ),
    runs(250),
  );
});

test('a new number changes those characters and no others', async () => {
  await fc.assert(
    fc.asyncProperty(styledChange, fc.nat(), async ({ before, written }, choice) => {
      const paths = pathsIn(before).filter((path) => typeof getAt(before, path) === 'number');
      fc.pre(paths.length > 0);
      const path = paths[choice % paths.length]!;
      const { texts } = await changeManifest({ 'a.yaml': written }, '.', 'web', { [path]: 987_654 });
      expect(texts['a.yaml']!.replace('987654', JSON.stringify(getAt(before, path)))).toBe(written);
      expect(parse(texts['a.yaml']!, { version: '1.1' })).toEqual(setAt(before, path, 987_654));
    }),
    runs(150),
  );
});

test('Terraform takes any change, and only the lines of changed arguments differ', async () => {
  const subject = subjectNamed(...WEB);
  const { schema, mapping } = subject.codeKind!;
  await fc.assert(
    fc.asyncProperty(launchSpec, launchSpec, async (before, after) => {
      const exported = exportFile(
        { schema, mapping, name: 'web', document: before, parent: 'o-1' },
        'terraform',
      ).text;
      const files = { 'main.tf': exported.replaceAll(/^( +name .*)$/gm, '$1 # kept') };
      const { texts } = await changeTerraform(files, subject, { '': after });
      const { definitions } = await importFile(Buffer.from(texts['main.tf'] ?? files['main.tf']), [
        subject.codeKind!,
      ]);
      const sorted = (document: typeof after) => ({
        ...document,
        instanceTypes: new Set(document.instanceTypes as string[]),
      });
      expect(sorted(definitions[0]!.document)).toEqual(sorted(after));
      const untouched = [/ocean_id|# kept/, ...(before.imageId === after.imageId ? [/image_id/] : [])];
      expect(
        linesChanged(files, texts).filter((line) => untouched.some((pattern) => pattern.test(line))),
      ).toEqual([]);
    }),
    runs(80),
  );
});

const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'private', ''), { minLength: 1, maxLength: 12 });

test('mixed line ends stay with their lines', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1 }), fc.nat(), (ends, choice) => {
      const original = `${ends.map((end, index) => `line ${index}${end}`).join('')}last`;
      const line = `line ${choice % ends.length}`;
      expect(likeOriginal(original, plain(original).replace(line, 'other'))).toBe(
        original.replace(line, 'other'),
      );
    }),
    runs(200),
  );
});

test('a diff applies, and never holds a line that may not be shown', () => {
  fc.assert(
    fc.property(lines, lines, (old, now) => {
      const [before, after] = [`${old.join('\n')}\n`, `${now.join('\n')}\n`];
      const hunks = hunksOf('f', before, after, (line) => !line.includes('private'));
      if (hunks === undefined) expect(before + after).toContain('private');
      else expect(applyPatch(before, `--- a/f\n+++ b/f\n${hunks}`)).toBe(after);
      expect(hunks ?? '').not.toContain('private');
    }),
    runs(500),
  );
});
