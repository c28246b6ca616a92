import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, node, released, today, type Build } from './builds.ts';
import { brokenMembers } from './compare.ts';

const manifestOf = ({ folder }: Build) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const reactEntry = (build: Build, condition: string) =>
  join(build.folder, manifestOf(build).exports['./react'][condition]);

test('the package has the executables and entry points that it had', () => {
  const [before, after] = [released, today]
    .map(manifestOf)
    .map(({ name, bin, exports }) => ({ [name]: { bin, exports } }));
  expect(brokenMembers([before], [after])).toEqual([]);
  const files = JSON.stringify(after).match(/(?<=:")[^"]+/g)!;
  expect(files.filter((file) => !existsSync(join(today.folder, file)))).toEqual([]);
});

test('fleetform/react exports the values that it did', async () => {
  const [before, after] = await Promise.all(
    [released, today].map((build) => import(reactEntry(build, 'default'))),
  );
  expect(Object.keys(before)).toContain('FleetformPanel');
  expect(brokenMembers([{ ...before }], [{ ...after }])).toEqual([]);
});

test("the release's types and props compile against today's declarations", async () => {
  const [before, after] = [released, today].map((build) => reactEntry(build, 'types'));
  const names = [...readFileSync(before, 'utf8').matchAll(/^export (?:type \{(.+)\}|interface (\w+))/gm)].map(
    ([, list, name]) => list ?? name,
  );
  expect(names).toContain('FleetformPanelProps');
  const from = (file: string) => JSON.stringify(file.replace(/\.d\.ts$/, '.js'));
  const folder = folderOf({
    'host.ts': `
      import type { ${names.join()} } from ${from(after)};
      import type { FleetformPanelProps as Released } from ${from(before)};
      declare const released: Required<Omit<Released, 'style'>>;
      declare const least: Omit<Released, 'style'>;
      declare const name: keyof Released;
      export const props: FleetformPanelProps[] = [released, least];
      export const known: keyof FleetformPanelProps = name;`,
    'tsconfig.json': {
      compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module: 'preserve', types: [] },
    },
  });
  const tsc = join(today.folder, 'node_modules/typescript/bin/tsc');
  expect(await node([tsc, '--project', folder])).toMatchObject({ stdout: '', code: 0 });
});
