import { describe, expect, test } from 'vitest';
import { read, readFiles, readOne, refusalOf } from '../testing/files.ts';

const template = (body: string, name = 'a') => `resource "castai_node_template" "${name}" {\n${body}\n}\n`;
const told = (notes) =>
  notes.map(({ file, line, severity, message }) => `${file}:${line} ${severity} ${message}`);
const documentsOf = ({ definitions }) => definitions.map(({ document }) => document);

describe('expressions', () => {
  test('fills in the default of optional(…), and does arithmetic', async () => {
    const variable =
      'variable "labels" {\n type = object({ team = string, tier = optional(string, "batch") })\n default = { team = "reports" }\n}\n';
    const { document, notes } = await readOne(
      variable + template('custom_labels = var.labels\nconstraints {\n max_memory = 48 * 1024\n}'),
    );
    expect([document, notes]).toEqual([
      { customLabels: { team: 'reports', tier: 'batch' }, constraints: { maxMemory: 49_152 } },
      [],
    ]);
  });

  test.each([
    ['timestamp()', 'timestamp is not evaluated'],
    ['local.map.missing', 'Terraform would fail here, as there is no such element'],
    ['var.odd', "the variable's type is not understood"],
    ['var.short', 'Terraform would fail here, as the attribute "a" is required'],
    ['file("/etc/hostname")', 'its file is not among those that were read'],
  ])('%s is named with its cause', async (expression, cause) => {
    const before =
      'locals { map = {} }\nvariable "odd" {\n type = queue(string)\n default = "a"\n}\nvariable "short" {\n type = object({ a = string })\n default = {}\n}\n';
    expect((await readOne(before + template(`name = ${expression}`))).notes).toEqual([
      `11 /name Needs a value in place of ${expression}: ${cause}.`,
    ]);
  });

  test.each([
    'try(var.x.name, "a")',
    'lookup(merge(var.x), "k", "a")',
    'can(var.x) ? "a" : "b"',
    'coalesce(var.x, "a")',
    'length(concat(var.x, []))',
  ])('%s does not take an unknown value for a missing one', async (expression) =>
    expect((await readOne(template(`name = ${expression}`))).reading.unresolved).toEqual(['/name']),
  );

  test('of a merge with an unknown map, only what comes after it is certain', async () => {
    const { document, reading } = await readOne(
      template('custom_labels = merge({ a = "1" }, var.more, { b = "2" })'),
    );
    expect([document, [...reading.unread]]).toEqual([
      { customLabels: { b: '2' } },
      ['/customLabels', '/customLabels/a'],
    ]);
  });
});

describe('repetition', () => {
  test('expands for_each, count and dynamic, and finds the id of each instance', async () => {
    const taints =
      'dynamic "custom_taints" {\n for_each = each.value\n iterator = taint\n content {\n key = "${taint.key}-${taint.value}"\n }\n}';
    const { definitions, notes } = await read(
      template(`for_each = { b = ["x", "y"], a = [] }\nname = each.key\n${taints}`) +
        template('count = 2\nname = "n${count.index}"', 'counted') +
        template('count = 0', 'off') +
        'import {\n to = castai_node_template.a["b"]\n id = "c-1/the-id"\n}\n',
    );
    expect(definitions.map(({ label, id, document }) => [label, id, document])).toEqual([
      ['a["a"]', undefined, { name: 'a', customTaints: [] }],
      ['a["b"]', 'the-id', { name: 'b', customTaints: [{ key: '0-x' }, { key: '1-y' }] }],
      ['counted[0]', undefined, { name: 'n0' }],
      ['counted[1]', undefined, { name: 'n1' }],
    ]);
    expect(notes).toMatchObject([{ message: 'Skipped: its count gives no instance.' }]);
  });

  const loops = (inner: string, depth: number) =>
    '[for x in range(1000) : '.repeat(depth) + inner + ' if false || can(x)]'.repeat(depth);
  test.each([
    ['a count', template('count = 1e9'), /more than 10,000 instances/],
    [
      'loops',
      template(`name = length(${loops(`length(${loops(`length(${loops('1', 1)})`, 1)})`, 1)})`),
      /2,000,000 steps/,
    ],
    ['a product', template('name = setproduct(range(999), range(999), range(999))'), /more than 5 MB/],
    ['an indentation', template('name = indent(1e12, "a\\nb")'), /more than 5 MB/],
    ['signs', template(`name = ${'!'.repeat(1e5)}true`), /levels deep/],
    ['a sum', template(`name = ${'1+'.repeat(1e5)}1`), /levels deep/],
    ['directives', template(`name = "${'%{if true}'.repeat(1e4)}"`), /levels deep/],
  ])('refuses %s without end', async (_, text, cause) => expect(await refusalOf(text)).toMatch(cause));

  test('refuses modules that call each other in a ring', async () => {
    const call = (folder: string) => `module "m" { source = "../${folder}" }`;
    await expect(readFiles({ 'a/main.tf': call('b'), 'b/main.tf': call('a') })).rejects.toThrow(
      /more than 16 levels/,
    );
  });
});

describe('a folder', () => {
  const files = {
    'prod/main.tf':
      'module "pool" {\n source = "../pool"\n for_each = toset(var.teams)\n team = each.key\n cpu = local.cpu\n}\n' +
      template('name = module.pool["web"].name\ncustom_labels = local.labels', 'copy'),
    'prod/variables.tf': `variable "teams" { default = [] }\nvariable "size" { default = 1 }\nlocals {\n cpu = var.size * 4\n${'\n'.repeat(30)}labels = { a = data.x.y.id }\n}`,
    'prod/terraform.tfvars': 'teams = ["web"]\nsize = 2\n',
    'prod/z.auto.tfvars': 'size = 3\n',
    'prod/large.tfvars': 'size = 10\n',
    'prod/network.tf': 'resource "aws_vpc" "a" {}\nresource "aws_subnet" "a" { count = 1e9 }\n',
    'pool/main.tf': `variable "team" {}\nvariable "cpu" {}\noutput "name" { value = "like-\${var.team}" }\n${template('name = var.team\nconstraints { max_cpu = var.cpu }')}`,
  };

  test('is read as Terraform reads it, and each note is in the file of its definition', async () => {
    const { definitions, notes } = await readFiles(files);
    expect(definitions.map(({ address, file, line, document }) => [address, file, line, document])).toEqual([
      [
        'module.pool["web"].castai_node_template.a',
        'pool/main.tf',
        4,
        { name: 'web', constraints: { maxCpu: 12 } },
      ],
      ['castai_node_template.copy', 'prod/main.tf', 7, { name: 'like-web', customLabels: {} }],
    ]);
    expect(definitions[1].reading.notes).toMatchObject([{ line: 9, path: '/customLabels/a' }]);
    expect(told(notes)).toEqual([
      expect.stringMatching(/^prod\/large.tfvars:.* Not applied/),
      expect.stringContaining('(aws_subnet, aws_vpc)'),
    ]);
  });

  test('takes variables as JSON, also in a Markdown fence', async () => {
    const found = await readFiles({ ...files, 'prod/zz.auto.tfvars.json': '```json\n{"size": 5}\n```\n' });
    expect(documentsOf(found)[0].constraints).toEqual({ maxCpu: 20 });
  });

  test('takes a chosen file of variables last', async () => {
    expect(documentsOf(await readFiles(files, { varFiles: ['prod/large.tfvars'] }))[0].constraints).toEqual({
      maxCpu: 40,
    });
  });

  test('gives nothing of a module with a broken file, whose defaults would mislead', async () => {
    const { definitions, notes } = await readFiles({
      ...files,
      'prod/z.auto.tfvars': '\nsize = "3',
      'other/main.tf': template('name = "other"'),
    });
    expect(definitions.map(({ file }) => file)).toEqual(['other/main.tf']);
    expect(told(notes)[0]).toMatch(
      /^prod\/z.auto.tfvars:2 error Not valid Terraform: a string is not closed/,
    );
  });

  test('names what it does not read, and keeps a sensitive variable to itself', async () => {
    const found = await readFiles({
      'main.tf': `variable "key" { sensitive = true }\nmodule "far" { source = "acme/pools/aws" }\n${template('name = "x-${var.key}"')}`,
      'terraform.tfvars': 'key = "hunter2"',
      'main_override.tf': template('name = "b"'),
      'more.tf.json': '{}',
      'chart/templates/pool.yaml': '{{- if .Values.on }}\nkind: NodePool\n{{- end }}\n',
      'kustomization.yaml': 'resources: []',
      'tool.ts': 'not even ( TypeScript',
    });
    expect(told(found.notes)).toEqual([
      expect.stringMatching(/^main_override.tf.* an override file is not read/),
      expect.stringMatching(/^more.tf.json.* JSON syntax is not read/),
      expect.stringMatching(/^main.tf:2 .*terraform show -json/),
      expect.stringMatching(/^chart\/templates\/pool.yaml:1 warning This is a Helm/),
      expect.stringMatching(/^kustomization.yaml.*kustomize build/),
    ]);
    expect(found.definitions[0].reading.notes[0].message).toContain('it is marked sensitive');
    expect(documentsOf(found)).toEqual([{}]);
  });
});

describe("a vendor's module", () => {
  test.each([
    'castai/eks-cluster/castai',
    'registry.terraform.io/castai/gke-cluster/castai',
    'git::https://github.com/castai/terraform-castai-aks.git?ref=v9',
  ])('%s gives a template for each entry', async (source) => {
    const entries =
      'reports = { should_taint = false, constraints = { spot = true, max_cpu = 12 } }\nother = var.other';
    const { document, line, notes } = await readOne(
      `module "cast" {\nsource = "${source}"\nnode_templates = {\n${entries}\n}\n}`,
    );
    expect([line, document]).toEqual([
      4,
      { name: 'reports', shouldTaint: false, constraints: { spot: true, maxCpu: 12 } },
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/^5 .*node_templates\["other"\] needs a value/),
      expect.stringMatching(/^4 .*not the defaults of/),
    ]);
  });

  test('names an input that it would not use', async () => {
    const inputs =
      'name = "a"\nspot_percentage = 50\ninstance_types_filters_min_vcpu = 2\ndynamic_iops = {}\nspot_percent = 1';
    const { document, notes } = await readOne(
      `module "a" {\nsource = "spotinst/ocean-aws-k8s-vng/spotinst"\n${inputs}\n}`,
    );
    expect(document).toEqual({ name: 'a', strategy: { spotPercentage: 50 } });
    expect(notes.join('\n')).toMatch(
      /"spot_percent" is left out[^]*only with block_device_mappings[^]*only with instance_types_filters_enable/,
    );
  });

  test("is not mistaken for someone else's of a like name", async () => {
    expect(
      await refusalOf('module "a" {\nsource = "github.com/castai/terraform-castai-aks//modules/iam"\n}'),
    ).toContain('in its own files');
  });
});

describe('a manifest in Terraform', () => {
  const head = 'apiVersion: karpenter.k8s.aws/v1\nkind: EC2NodeClass\nmetadata: { name: a }\n';
  const object =
    '{ apiVersion = "karpenter.k8s.aws/v1", kind = "EC2NodeClass", metadata = { name = "a" }, spec = { role = "node-${module.eks.name}", userData = "a\\nb\\n" } }';
  const yaml = `${head}spec:\n  role: node-\${module.eks.name}\n  userData: |\n    a\n    b\n`;

  test.each([
    ['kubectl_manifest', `yaml_body = <<-EOT\n${yaml}EOT`, 7],
    ['kubectl_manifest', `yaml_body = yamlencode(${object})`, 2],
    [
      'kubectl_manifest',
      'yaml_body = templatefile("${path.module}/class.yaml", { name = module.eks.name })',
      2,
    ],
    ['kubernetes_manifest', `manifest = ${object}`, 2],
    ['kubernetes_manifest', `manifest = yamldecode(<<EOT\n${yaml}EOT\n)`, 2],
  ])('is read around an unknown value, case %#', async (type, argument, line) => {
    const used = argument.includes('class.yaml') && { 'class.yaml': yaml.replace('module.eks.', '') };
    const { definitions } = await readFiles({
      'main.tf': `resource "${type}" "a" {\n${argument}\n}`,
      ...used,
    });
    expect(definitions.map(({ document }) => [document.kind, document.spec])).toEqual([
      ['EC2NodeClass', { userData: 'a\nb\n' }],
    ]);
    expect(definitions[0].reading.notes).toMatchObject([{ path: '/spec/role', line }]);
  });

  test.each([
    ['data.a.b.text', 'it needs a value in place of data.a.b.text'],
    ['"a: ["', 'Not valid YAML'],
    ['"apiVersion: v1\\nkind: Secret\\n"', 'Secret is not a kind that Fleetform edits'],
  ])('%s is skipped with the cause', async (body, cause) => {
    expect(await refusalOf(`resource "kubectl_manifest" "a" {\n yaml_body = ${body}\n}`)).toContain(cause);
  });
});

describe('terraform show -json', () => {
  const of = (type: string, name: string) => ({
    address: `module.m.${type}.${name}`,
    mode: 'managed',
    type,
    name,
  });
  const header = {
    format_version: '1.2',
    terraform_version: '1.9.0',
    variables: { key: { value: 'hunter2' } },
  };

  test('gives the resources of a state with their ids, and nothing that is marked sensitive', async () => {
    const resources = [
      {
        ...of('cloudfleet_cfke_fleet', 'a'),
        values: {
          id: 'a',
          cluster_id: 'c-1',
          name: 'a',
          hetzner: { api_key: 'hunter2' },
          limits: [{ cpu: 8 }],
          aws: null,
        },
        sensitive_values: { hetzner: { api_key: true } },
      },
      { ...of('castai_node_template', 'read'), mode: 'data', values: {} },
      { ...of('random_password', 'a'), values: { result: 'hunter2' } },
      {
        ...of('kubectl_manifest', 'a'),
        values: { yaml_body: 'apiVersion: v1\nkind: Secret\nstringData: { a: hunter2 }' },
      },
    ];
    const found = await read(
      JSON.stringify({ ...header, values: { root_module: { child_modules: [{ resources }] } } }),
    );
    expect(found.definitions).toMatchObject([
      { id: 'a', parent: 'c-1', label: 'module.m.a', document: { limits: { cpu: 8 } } },
    ]);
    expect(
      JSON.stringify([
        found.notes,
        found.definitions.map(({ document, reading }) => [document, reading.notes]),
      ]),
    ).not.toContain('hunter2');
  });

  test("gives a plan's resources as they will be, and names what it destroys", async () => {
    const after = { name: 'a', constraints: [{ max_cpu: 8, min_cpu: 0 }], timeouts: null };
    const resource_changes = [
      {
        ...of('castai_node_template', 'a'),
        change: {
          actions: ['create'],
          after,
          after_unknown: { id: true, configuration_id: true, constraints: [{ on_demand: true }] },
        },
      },
      {
        ...of('castai_node_template', 'b'),
        change: { actions: ['delete'], before: { name: 'b' }, after: null },
      },
    ];
    const { definitions, notes } = await read(JSON.stringify({ ...header, resource_changes }));
    expect(definitions.map(({ document, reading }) => [document, reading.unresolved])).toEqual([
      [{ name: 'a', constraints: { maxCpu: 8 } }, ['/constraints/onDemand', '/configurationId']],
    ]);
    expect(notes).toMatchObject([{ message: 'Skipped: the plan destroys module.m.castai_node_template.b.' }]);
  });
});

test("reads CAST AI's Pulumi programs", async () => {
  const constraints = "{ instanceFamilies: { includes: ['m6i'] }, customPriorities: [{ spot: true }] }";
  const { document, parent, notes } = await readOne(
    `import * as castai from '@castai/pulumi';\nnew castai.config.NodeTemplate('a', { clusterId: 'c-1', constraints: ${constraints} });`,
  );
  expect([parent, notes, document]).toEqual([
    'c-1',
    [],
    { constraints: { instanceFamilies: { include: ['m6i'] }, customPriority: [{ spot: true }] } },
  ]);
});

test("another vendor's class of the same name is not taken for ours", async () => {
  const classOf = (from: string, path: string) =>
    read(`import * as vendor from '${from}';\nnew vendor.${path}('a', {});`);
  expect((await classOf('@castai/pulumi', 'Autoscaler')).definitions).toHaveLength(1);
  await expect(classOf('@pulumi/gcp', 'compute.Autoscaler')).rejects.toThrow('gcp.compute.Autoscaler');
});

test.each([
  [
    'apiVersion: a/v1\nmetadata:\n  finalizers: [${EXTRA}]\n',
    /^InputError 3 This is a template.*render it first/,
  ],
  ['apiVersion: a/v1\nmetadata:\n  name: {{ .Values.name }}\n', /^InputError 3 This is a Helm/],
  [
    'apiVersion: a/v1\nspec:\n  {{- with .Values.a }}\n  a: 1\n  {{- end }}\n',
    /^InputError 3 This is a Helm/,
  ],
  ['apiVersion: a/v1\nname: "{{ a }}"\nspec: [\n', /Not valid YAML/],
])('tells a template from broken YAML in %j', async (text, cause) =>
  expect(await refusalOf(text)).toMatch(cause),
);
