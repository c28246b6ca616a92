import { describe, expect, test } from 'vitest';
import { read, readOne, refusalOf } from '../testing/files.ts';

const vng = (body: string, before = '') =>
  `${before}resource "spotinst_ocean_aks_np_virtual_node_group" "a" {\n${body}\n}\n`;
const program = (args: string, before = '') =>
  `import * as spotinst from "@pulumi/spotinst";\n${before}\nnew spotinst.azure.OceanNpVirtualNodeGroup("a", ${args});`;

describe('Terraform', () => {
  test('resolves locals, defaults, templates and heredocs', async () => {
    const { document, parent, notes } = await readOne(
      vng(
        [
          'ocean_id = local.ids["prod"]',
          'name = "${var.env}-${local.pools[1].name}" // a comment',
          'max_count = "${var.size}"',
          'labels = {',
          '  (var.env) = "$${kept} 100%%{", "a.b/c": 1',
          '  script = <<-EOT',
          '    one ${var.env}',
          '      two "\\n"',
          '  EOT',
          '}',
        ].join('\n'),
        'variable "env" { default = "prod" }\nvariable "size" {\n type = number\n default = 3\n}\nlocals {\n ids = { prod = "o-1" }\n pools = [{}, { name = "web" },]\n}\n',
      ),
    );
    expect({ document, parent, notes }).toEqual({
      parent: 'o-1',
      notes: [],
      document: {
        name: 'prod-web',
        nodeCountLimits: { maxCount: 3 },
        labels: { prod: '${kept} 100%{', 'a.b/c': '1', script: 'one prod\n  two "\\n"\n' },
      },
    });
  });

  test.each([
    'var.unset',
    'local.loop',
    'data.a.b.id',
    'a.b[*].id',
    'var.x ? 1 : 2',
    '1 + var.x',
    '-var.x',
    'max(var.x...)',
    '[for k, v in var.x : v if v > 1]',
    '{ for k in var.x : k => 1 }',
    '"%{ if var.x }1%{ else }2%{ endif }"',
  ])('%s needs a value', async (expression) => {
    const { document, notes } = await readOne(
      vng(`min_count = ${expression}`, 'locals { loop = local.loop }\n'),
    );
    expect(document).toEqual({});
    expect(notes).toEqual([`3 /nodeCountLimits/minCount Needs a value in place of ${expression}.`]);
  });

  test('drops nothing in silence', async () => {
    const body =
      'count = var.n\nmax_cont = 1\nupdate_policy {}\navailability_zones = ["1", var.zone]\ndynamic "taints" {}\nfilters {\n constructor = 1\n}';
    const { document, notes } = await readOne(vng(body, 'stray {}\nresource "aws_vpc" "a" {}\n'));
    expect(document).toEqual({ availabilityZones: ['1'] });
    expect(notes).toMatchInlineSnapshot(`
      [
        "1  Not valid Terraform: stray is outside any resource, so it is left out.",
        "3  This is read as one instance, since its count is not known.",
        "2  Skipped: aws_vpc is not a kind that Fleetform edits.",
        "5  "max_cont" is left out: it is not a known attribute here.",
        "7 /availabilityZones Needs a value in place of var.zone.",
        "6  "update_policy" is left out: it is never stored; a roll is an action of its own.",
        "8 /taints Needs a value in place of dynamic "taints".",
        "10 /vmSizes/filters "constructor" is left out: it is not a known attribute here.",
      ]
    `);
  });

  test("follows the provider's conventions", async () => {
    const body =
      'min_count = -1\nspot_percentage = "0"\nrestrict_scale_down = "false"\nos_sku = null\nfilters {\n architectures = ["arm64"]\n disk_performance = ""\n}\nkubernetes_version = 1.30\nlabels = { key = "env", value = "test" }';
    const { document, notes, reading } = await readOne(vng(body));
    expect(reading.unset).toEqual([
      '/nodeCountLimits/minCount',
      '/nodePoolProperties/osSKU',
      '/vmSizes/filters/diskPerformance',
    ]);
    expect(document).toEqual({
      strategy: { spotPercentage: 0 },
      restrictScaleDown: false,
      vmSizes: { filters: { architectures: ['ARM64'] } },
      nodePoolProperties: { kubernetesVersion: '1.3' },
      labels: { key: 'env', value: 'test' },
    });
    expect(notes).toEqual([
      expect.stringMatching(/^10 .*arrives as "1.3"/),
      expect.stringMatching(/^11 \/labels .*"env" = "test"\?/),
    ]);
  });

  test('takes a blank as unset only where it can be no value', async () => {
    expect((await readOne(vng('kubernetes_version = ""\nlabels = { gpu = "" }'))).document).toEqual({
      labels: { gpu: '' },
    });
    const text = 'resource "spotinst_ocean_aws_launch_spec" "a" {\n iam_instance_profile = ""\n}';
    expect((await readOne(text)).document).toEqual({});
  });

  test('flags two attributes that disagree about one field', async () => {
    const { document, notes } = await readOne(
      'resource "castai_node_template" "a" {\n constraints {\n storage_optimized_state = "disabled"\n storage_optimized = true\n }\n}',
    );
    expect(document).toEqual({ constraints: { storageOptimized: false } });
    expect(notes).toEqual([expect.stringMatching(/^4 .*"storage_optimized" is left out/)]);
  });

  test('takes the id from an import block', async () => {
    const imports = ['a', 'b'].map(
      (label) =>
        `import {\n to = spotinst_ocean_aks_np_virtual_node_group.${label}\n id = "vng-${label}"\n}\n`,
    );
    expect((await readOne(vng('', imports.join('')))).id).toBe('vng-a');
  });

  test('reads jsonencode into an object, and never repeats the expression for a secret', async () => {
    const configuration = await readOne(
      'resource "castai_node_configuration" "a" {\n kubelet_config = jsonencode({ "a" : [1, null] })\n}',
    );
    expect(configuration.document).toEqual({ kubeletConfig: { a: [1, null] } });
    const fleet = await readOne(
      'resource "cloudfleet_cfke_fleet" "a" {\n hetzner { api_key = trim("hunter2") }\n}',
    );
    expect(fleet.document).toEqual({ hetzner: { enabled: true } });
    expect(fleet.notes).toEqual(['2 /hetzner/apiKey Needs a value in place of its expression.']);
  });

  test.each([
    ['name = "a', /^InputError 2 .*string is not closed/],
    ['name = "a" x = 1', /^InputError 2 .*expected a new line/],
    ['name = "\\d"', /^InputError 2 .*backslash/],
    ['name = <<E\na', /^InputError 2 .*heredoc is never closed/],
    ['filters {', /^InputError 1 .*never closed/],
    ['name = "a"\nname = "b"', /^InputError 3 "name" is already set on line 2/],
  ])('refuses %j', async (body, cause) => expect(await refusalOf(vng(body))).toMatch(cause));

  test.each(['filters {}\nfilters {}', '\nfilters = 1'])('flags the misshapen block in %j', async (body) => {
    expect((await readOne(vng(body))).reading.notes).toMatchObject([
      { line: 3, path: '/vmSizes/filters', severity: 'error' },
    ]);
  });
});

describe('Pulumi', () => {
  test('resolves constants, spreads, templates and configuration defaults', async () => {
    const before =
      'const config = new pulumi.Config();\nconst env = config.get("env") ?? "prod";\nconst base = { minCount: -1, maxCount: 2, zones: ["1"] } as const;';
    const args =
      '{ ...{ maxCount: 9, minCount: base.minCount }, maxCount: base["maxCount"], name: `${env}-` + 1, availabilityZones: [...base.zones, "2"], osSku: undefined }';
    const { document, notes } = await readOne(program(args, before));
    expect(document).toEqual({
      nodeCountLimits: { maxCount: 2 },
      name: 'prod-1',
      availabilityZones: ['1', '2'],
    });
    expect(notes).toEqual([]);
  });

  test.each([
    ['process.exit(1)', ''],
    ['size', 'let size = 1;'],
    ['sizes.min', 'const sizes = { min: 1 }; sizes.min = 2;'],
    ['sizes[0]', 'const sizes = [1]; const alias = sizes; alias.unshift(2);'],
    ['sizes.min', 'const sizes = { min: 1 }; const all = { sizes }; all.sizes.min = 2;'],
    ['sizes.min', 'const sizes = { min: 1 }; function raise(given) { given.min++; } raise(sizes);'],
    ['sizes[0]', 'const sizes = [1]; for (const each of [sizes]) each.unshift(2);'],
    ['all[0].min', 'const all = [{ min: 1 }]; all.forEach((each) => { each.min = 2; });'],
    ['all.sizes.min', 'const all = { sizes: { min: 1 } }; const { sizes } = all; delete sizes.min;'],
    ['loop', 'const loop = loop;'],
  ])('%s needs a value', async (expression, before) => {
    const { document, notes } = await readOne(program(`{ minCount: ${expression}, ...more }`, before));
    expect(document).toEqual({});
    expect(notes).toEqual([
      '3  Needs a value in place of ...more.',
      `3 /nodeCountLimits/minCount Needs a value in place of ${expression}.`,
    ]);
  });

  test.each([
    'describe(sizes);',
    'const tags = { min: sizes.min }; tags.team = "a";',
    'function raise(given) { given.min++; } raise({ min: sizes.min });',
  ])('still resolves a constant beside %s', async (code) => {
    const { document } = await readOne(
      program('{ minCount: sizes.min }', `const sizes = { min: 1 }; ${code}`),
    );
    expect(document).toEqual({ nodeCountLimits: { minCount: 1 } });
  });

  test('names the resource options as left out', async () => {
    expect((await readOne(program('{},\n{ protect: true }'))).notes).toEqual([
      '4  The resource options are left out: only Pulumi acts on them.',
    ]);
  });

  test('follows renamed imports, and lets a parameter hide a constant', async () => {
    const { definitions } = await read(
      'import { OceanNpVirtualNodeGroup as Group } from "@pulumi/spotinst/azure";\nconst name = "outer";\nnew Group("a", { name });\nexport const make = (name: string) => new Group("b", { name });',
    );
    expect(definitions.map(({ label, document }) => [label, document])).toEqual([
      ['a', { name: 'outer' }],
      ['b', {}],
    ]);
  });

  test("reads Beanstalk's strings as numbers", async () => {
    const { document } = await readOne(
      'new spotinst.aws.Beanstalk("a", { scheduledTasks: [{ scaleMinCapacity: "0", cronExpression: "" }] })',
    );
    expect(document).toEqual({ scheduling: { tasks: [{ scaleMinCapacity: 0 }] } });
  });

  test('gives the line of a syntax error', async () => {
    expect(await refusalOf(program('{ name: }'))).toMatch(
      /^InputError 3 Not valid TypeScript: Unexpected token/,
    );
  });
});

test.each([
  ['module "groups" {\n source = "./groups"\n}', "a module's resources are in its own files"],
  ['{"resource": {"castai_node_template": {}}}', "Terraform's JSON syntax is not read"],
  ['{"version": 4, "terraform_version": "1.9.0", "resources": []}', "Terraform's state or plan"],
  ['name: infra\nruntime: yaml\nresources: {}', 'a Pulumi project file'],
  ['name:\u00a0a\nlabels: {}', '1 This line has a non-breaking space'],
  ['name: a\nlabels:\n\u00a0\u00a0team: data', '3 This line has a non-breaking space'],
  [vng('\u00a0 name = "a"'), '2 This line has a non-breaking space'],
  [vng('name = “a”'), 'curly quotes'],
  [vng('\u001b[1mname\u001b[0m = "a"'), "2 This line has a terminal's colour codes"],
  ['import pulumi\nimport pulumi_spotinst as spotinst\n', 'This is Python'],
  ['package main\n\nimport (\n\t"github.com/pulumi/pulumi/sdk/v3/go/pulumi"\n)\n', 'This is Go'],
  ['using Pulumi;\n\nreturn await Deployment.RunAsync(() => {});\n', 'This is C#'],
])('names the cause in %j', async (text, cause) => expect(await refusalOf(text)).toContain(cause));
