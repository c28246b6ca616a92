import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf } from '#server/work/code/read/files.ts';
import { FUNCTIONS } from '#server/work/code/read/hcl/functions/index.ts';
import { parseRootModule, Sources } from '#server/work/code/read/terraform.ts';
import { childNode, toJson } from '#server/work/code/tree.ts';
import { askTofu } from './tofu.ts';

/** Separated by empty lines. */
const WRITTEN = readFileSync(new URL('expressions.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n');

const FILES = {
  'values.tf': `
locals {
  list = ["b", "a", "cc"]
  map  = { b = 2, a = 1 }
  rows = [{ name = "x", tags = ["t", "u"] }, { name = "y", tags = ["v"] }]
}
variable "filled" {
  type    = object({ team = string, tier = optional(string, "batch"), size = optional(number, 1), note = optional(string) })
  default = { team = 7, size = null, extra = true }
}
variable "nested" {
  type    = map(object({ disk = optional(object({ gib = optional(number, "20") }), {}), zones = optional(list(string), []) }))
  default = { a = {}, b = { disk = { gib = 5 }, zones = [1] } }
}
variable "texts" {
  type    = list(any)
  default = [1, "a", true]
}
variable "unique" {
  type    = set(string)
  default = ["b", "a", "b"]
}
variable "pair" {
  type    = tuple([bool, number])
  default = ["true", "2"]
}
variable "never_null" {
  default  = "kept"
  nullable = false
}
variable "from_files" { default = "default" }
variable "from_json" { type = number }
`,
  'terraform.tfvars': 'from_files = "first"\nnever_null = null\n',
  'a.auto.tfvars': 'from_files = "second"\n',
  'b.auto.tfvars.json': '{"from_json": "3"}',
  'files/plain.txt': 'a ${b}\n',
  'files/list.tftpl': 'items:\n%{ for item in items ~}\n  - ${upper(item)}\n%{ endfor ~}\n',
};

/** Each expression with its value here and in OpenTofu: `[value]`, `'fails'`, or for us `undefined` when unknown. */
function bothWays(expressions: string[]) {
  const all = `[\n${expressions.map((expression) => `try([\n${expression}\n], "fails"),\n`).join('')}]`;
  const theirs = askTofu({ ...FILES, 'all.tf': `locals {\n all = ${all}\n}\n` }, 'local.all');
  const files = Object.entries({ ...FILES, 'all.tf': `resource "probe" "a" {\n all = ${all}\n}\n` });
  const sources = new Sources(treeOf(files.map(([path, text]) => ({ path, bytes: Buffer.from(text) }))));
  const varFiles = ['terraform.tfvars', 'a.auto.tfvars', 'b.auto.tfvars.json'];
  const [probe] = parseRootModule(sources, ['all.tf', 'values.tf'], varFiles, {
    types: ['probe'],
    modules: [],
  }).declarations;
  const ours = childNode(probe.arguments(), 'all').items.map(toJson);
  return expressions.map((expression, index) => ({ expression, ours: ours[index], theirs: theirs[index] }));
}

test('each written expression has the value that OpenTofu gives it, or fails as it does there', () => {
  for (const { expression, ours, theirs } of bothWays(WRITTEN)) expect.soft(ours, expression).toEqual(theirs);
});

test('they use every function that needs no provider', () => {
  const names = Object.keys(FUNCTIONS).filter((name) => !name.includes('::'));
  expect(
    names.filter((name) => !WRITTEN.some((expression) => new RegExp(`\\b${name}\\(`).test(expression))),
  ).toEqual([]);
});

test('what is not imitated is unknown, and never a value or a failure', () => {
  const beyond = [
    'tolist([]) == []',
    'replace("ab", "/a/", "")',
    'format("%5s", "a")',
    'yamlencode("a\\nb")',
    'pow(2, 64)',
    'md5("a")',
  ];
  for (const { ours, theirs } of bothWays(beyond))
    expect([ours, Array.isArray(theirs)]).toEqual([undefined, true]);
});

const shaped = (pattern: string, ...parts) =>
  fc.tuple(...parts).map((values) => pattern.replaceAll(/§(\d)/g, (_, index) => values[index]));
const among = (...words: string[]) => fc.constantFrom(...words);
const deeper = { maxDepth: 3, depthIdentifier: 'expression' };

const generated = fc.letrec((tie) => {
  const [number, boolean, text, list, map] = ['number', 'boolean', 'text', 'list', 'map'].map((name) =>
    tie(name),
  );
  return {
    number: fc.oneof(
      deeper,
      among('0', '1', '2', '-3', '0.5', '12.25', 'local.map.a'),
      shaped('§0 §1 §2', number, among('+', '-', '*'), number),
      shaped('(§0) §1 4', number, among('/', '%')),
      shaped('§0(§1)', among('ceil', 'floor', 'abs', '-'), number),
      shaped('length(§0)', fc.oneof(text, list, map)),
      shaped('(§0 ? §1 : §2)', boolean, number, number),
    ),
    boolean: fc.oneof(
      deeper,
      among('true', 'false'),
      shaped('§0 §1 §2', number, among('<', '>=', '==', '!='), number),
      shaped('§0 §1 §2', boolean, among('&&', '||'), boolean),
      shaped('!(§0)', boolean),
      shaped('contains(§0, §1)', list, text),
      shaped('can(§0[§1])', map, text),
    ),
    text: fc.oneof(
      deeper,
      among('""', '"a"', '"b"', '" A,b "'),
      shaped('"${§0}-${§1}"', fc.oneof(text, number, boolean), text),
      shaped('§0(§1)', among('upper', 'trimspace'), text),
      shaped('join(",", §0)', list),
      shaped('try(§0[§1], §2)', map, text, text),
      shaped('lookup(§0, §1, §2)', map, text, text),
      shaped('jsonencode(§0)', fc.oneof(list, map)),
      shaped('"%{ for k, v in §0 }${k}${v}%{ endfor }"', fc.oneof(list, map)),
    ),
    list: fc.oneof(
      deeper,
      among('[]', 'local.list'),
      shaped('[§0, §1]', text, text),
      shaped('concat(§0, §1)', list, list),
      shaped('§0(§1)', among('sort', 'distinct', 'compact', 'reverse'), list),
      shaped('§0(§1)', among('keys', 'values'), map),
      shaped('[for x in toset(§0) : "${x}!" if §1]', list, boolean),
      shaped('split(",", §0)', text),
    ),
    map: fc.oneof(
      deeper,
      among('{}', '{ b = "1", a = "2" }'),
      shaped('{ (§0) = §1 }', text, text),
      shaped('merge(§0, §1)', map, map),
      shaped('{ for x in distinct(§0) : x => §1 }', list, text),
    ),
  };
});

test('so has each of 1,500 generated ones', () => {
  const expressions = fc.sample(fc.oneof(...Object.values(generated)), { seed: 16, numRuns: 1500 });
  // OpenTofu keeps the sign of a zero, which no field can tell.
  const results = bothWays(expressions);
  expect(results.filter(({ theirs }) => theirs === 'fails').length).toBeLessThan(15);
  for (const { expression, ours, theirs } of results)
    expect(ours, expression).toEqual(
      JSON.parse(JSON.stringify(theirs), (_, value) => (value === 0 ? 0 : value)),
    );
});
