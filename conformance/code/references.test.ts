import { parse as parseWithHashicorp } from '@cdktn/hcl2json';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { isError } from '#core/issue.ts';
import { versionsOf } from '#providers/kubernetes/code/crd.ts';
import { check } from '#server/work/code/check.ts';
import { argumentsOf } from '#server/work/code/export/arguments.ts';
import { exportFile } from '#server/work/code/export/file.ts';
import { parseHcl } from '#server/work/code/read/hcl/parse.ts';
import { valuesOf } from '#server/work/code/testing/documents.ts';
import { kindAt, read, readOne, refusalOf } from '#server/work/code/testing/files.ts';
import { readUpstream } from '../upstream.ts';

/** The example of `spotinst_ocean_aws` closes its resource too early, which no parser takes. */
const mended = (reference: string) =>
  reference.replace(/^(resource "spotinst_ocean_aws" [^]*?)^ {2}\}\n(?=\s*(\/\/.*\s*)*image_id)/m, '$1');

/** Names that a reference lacks or misspells. All but `no_device`, which is never written, are in Pulumi's types. */
const NOT_IN_REFERENCE = {
  'spot/aws-cluster': 'no_device evaluation_periods',
  'spot/aws-group': 'consider_od_pricing utilize_commitments',
  'spot/gcp-group':
    'ondemand_count ip_forwarding integration_gke cluster_id auto_update autoscale_is_enabled autoscale_cooldown autoscale_headroom cpu_per_unit memory_per_unit num_of_units autoscale_down autoscale_is_auto_config autoscale_labels',
  'spot/azure-group': 'batch_size_percentage',
};

/** What a reference lists that has no entry: a mere heading, a member of an ignored block, and an alias. */
const WITHOUT_ENTRY = {
  'spot/aks-cluster': ['aks'],
  'spot/aws-group': ['virtual_name'],
  'spot/gcp-group': ['on_demand_count'],
};

const REFERENCES = [
  ['spot/aks-vng', 'terraform-spotinst/ocean_aks_np_virtual_node_group', 'azure.oceanNpVirtualNodeGroup'],
  ['spot/aws-vng', 'terraform-spotinst/ocean_aws_launch_spec', 'aws.oceanLaunchSpec'],
  ['spot/gke-vng', 'terraform-spotinst/ocean_gke_launch_spec', 'gke.oceanLaunchSpec'],
  ['spot/ecs-vng', 'terraform-spotinst/ocean_ecs_launch_spec', 'ecs.oceanLaunchSpec'],
  ['spot/beanstalk-group', 'terraform-spotinst/elastigroup_aws_beanstalk', 'aws.beanstalk'],
  ['spot/aws-cluster', 'terraform-spotinst/ocean_aws', 'aws.ocean'],
  ['spot/ecs-cluster', 'terraform-spotinst/ocean_ecs', 'ecs.ocean'],
  ['spot/gke-cluster', 'terraform-spotinst/ocean_gke_import', 'gke.oceanImport'],
  ['spot/aks-cluster', 'terraform-spotinst/ocean_aks_np', 'azure.oceanNp'],
  ['spot/aws-group', 'terraform-spotinst/elastigroup_aws', 'aws.elastigroup'],
  ['spot/gcp-group', 'terraform-spotinst/elastigroup_gcp', 'gcp.elastigroup'],
  ['spot/azure-group', 'terraform-spotinst/elastigroup_azure', 'elastigroupAzureV3'],
  ['castai/node-configuration', 'terraform-castai/node_configuration'],
  ['castai/node-template', 'terraform-castai/node_template'],
  ['castai/autoscaler', 'terraform-castai/autoscaler'],
].map(([path, terraform, pulumi]) => ({
  path,
  terraform: mended(readUpstream(`as-code/${terraform}.md`)),
  pulumi: pulumi && readUpstream(`as-code/pulumi-spotinst/${pulumi}.ts`),
}));

const fenced = (text: string) => [...text.matchAll(/^```\w*\n([^]*?)^```/gm)].map(([, code]) => code);
const pulumiExamples = (source = '') => fenced(source.replaceAll(/^ \* ?/gm, ''));

function fullDocument({ schema, mapping }) {
  return mapping.fromWire(fc.sample(valuesOf(schema, schema, true), { seed: 1, numRuns: 1 })[0]);
}

const namesIn = (body) =>
  Object.entries(body).flatMap(([name, entry]) => [
    name,
    ...namesIn(entry.body ?? {}),
    ...(entry.keyName ? [entry.keyName] : []),
  ]);

function pulumiFaults(declarations: string, list, type: string): string[] {
  const members = new RegExp(`interface ${type} \\{([^]*?)\\n *\\}\\n`).exec(declarations)[1];
  return list.flatMap((argument) => {
    const declared = new RegExp(`^ +${argument.name}\\??: (.*)`, 'm').exec(members)?.[1];
    const isList = argument.sort === 'blocks' ? argument.shape !== 'object' : Array.isArray(argument.value);
    const scalar =
      argument.sort === 'blocks' || typeof argument.value === 'object' ? '' : typeof (argument.value ?? '');
    if (!declared?.includes(scalar) || declared.includes('[]') !== isList)
      return [`${type}.${argument.name}`];
    return argument.sort === 'blocks'
      ? pulumiFaults(declarations, argument.blocks[0], /inputs\.(?:\w+\.)?(\w+)/.exec(declared)[1])
      : [];
  });
}

describe.each(REFERENCES)('$path', ({ path, terraform, pulumi }) => {
  const kind = kindAt(path);

  test('every example imports with every attribute placed, or gets a line and a cause', async () => {
    let imported = 0;
    for (const example of [...fenced(terraform), ...pulumiExamples(pulumi)]) {
      if (!/^resource |new spotinst/m.test(example)) {
        expect(await refusalOf(example)).toMatch(/^InputError (\d+ |undefined The file holds no definition)/);
        continue;
      }
      const { kind: found, document, reading, notes } = await readOne(example);
      expect(found).toBe(kind);
      expect(notes.filter((note) => note.includes('not a known attribute'))).toEqual([]);
      const faults = check(kind.schema, document, reading).map(({ message }) => message);
      expect(
        faults.filter((message) =>
          /^Not a known field|^Must be (text|a list|a set|a whole|a number|true)/.test(message),
        ),
      ).toEqual([]);
      imported += 1;
    }
    expect(imported).toBeGreaterThan(0);
  });

  test("our parser and HashiCorp's take the same examples", async () => {
    for (const example of fenced(terraform).filter((code) => !code.includes('terraform import'))) {
      const theirs = await parseWithHashicorp('example.tf', example).then(
        () => true,
        () => false,
      );
      // Some examples are bare attributes.
      if (theirs) expect(parseHcl(example).blocks.length > 0).toBe(/^\s*\w[^=\n]*\{/m.test(example));
      else expect(() => parseHcl(example)).toThrow();
    }
  });

  test('each Terraform name occurs in the reference, and an import block only where it documents one', () => {
    const { terraform: type, parentAttribute, body, importId } = kind.mapping;
    const names = [type, ...(parentAttribute ? [parentAttribute] : []), ...namesIn(body)];
    const isIgnored = (name) => body[name]?.sort === 'ignored';
    expect(names.filter((name) => !isIgnored(name) && !new RegExp(`\\b${name}\\b`).test(terraform))).toEqual(
      NOT_IN_REFERENCE[path]?.split(' ') ?? [],
    );
    expect(importId !== undefined).toBe(terraform.includes('terraform import'));
  });

  test('each attribute that the reference lists is known', () => {
    // An import leaves an ignored block out whole, so what the reference lists inside one needs no entry.
    const isInIgnored = (section) =>
      /^### Nested Schema for `([\w.]+)`/
        .exec(section)?.[1]
        .split('.')
        .reduce((entry, name) => (entry?.sort === 'ignored' ? entry : entry?.body?.[name]), kind.mapping)
        ?.sort === 'ignored';
    const listed = terraform
      .split(/^(?=#+ )/m)
      .filter((section) => !isInIgnored(section))
      .flatMap((section) => [...section.matchAll(/^[*-] +`(\w+)`/gm)].map(([, name]) => name));
    const known = [
      ...namesIn(kind.mapping.body),
      kind.mapping.parentAttribute,
      'id',
      'tag',
      'cache',
      'timeouts',
      'create',
      'read',
      'update',
      'delete',
    ];
    expect(listed.filter((name) => !known.includes(name))).toEqual(WITHOUT_ENTRY[path] ?? []);
  });

  if (!pulumi) return;

  test("each Pulumi name has its place, shape and type in the package's declarations", () => {
    const [className, cloud] = kind.mapping.pulumi.class.split('.').toReversed();
    const types = readUpstream('as-code/pulumi-spotinst/types.input.ts');
    const declarations = pulumi + (cloud ? types.split(`export namespace ${cloud} {`)[1] : types);
    const { list } = argumentsOf(
      { ...kind, document: fullDocument(kind), secrets: new Set(), parent: 'o-1' },
      'pulumi',
    );
    expect(pulumiFaults(declarations, list, `${className}Args`)).toEqual([]);
  });
});

test.each([
  ['castai/node-configuration', 'nodeconfigurations'],
  ['castai/node-template', 'nodetemplates'],
])('a Crossplane manifest of %s passes the published CRD', async (path, plural) => {
  const kind = kindAt(path);
  const [{ schema, apiVersion }] = versionsOf(parse(readUpstream(`crds/castai.upbound.io_${plural}.yaml`)));
  const { text } = exportFile(
    { ...kind, name: 'A name', document: fullDocument(kind), parent: 'c-1' },
    'crossplane',
  );
  const [{ document, reading }] = (await read(text)).definitions;
  expect(document.apiVersion).toBe(apiVersion);
  expect(check(schema, document, reading).filter(isError)).toEqual([]);
});

test("the Pulumi names of CAST AI's autoscaler have their place and type in the package's declarations", () => {
  const kind = kindAt('castai/autoscaler');
  const { list } = argumentsOf(
    { ...kind, document: fullDocument(kind), secrets: new Set(), parent: 'c-1' },
    'pulumi',
  );
  const [settings] = list.find(({ name }) => name === 'autoscalerSettings').blocks;
  const declarations = readUpstream('as-code/pulumi-castai/types.input.d.ts');
  expect(pulumiFaults(declarations, settings, 'AutoscalerAutoscalerSettings')).toEqual([]);
});

test("Spot's AKS examples give one document, with their faults at the fields", async () => {
  const [{ terraform, pulumi }] = REFERENCES;
  const { kind, document, reading } = await readOne(pulumiExamples(pulumi)[0]);
  expect((await readOne(fenced(terraform)[0])).document).toEqual(document);
  expect(document.vmSizes.filters.architectures).toEqual(['X86_64', 'ARM64']);
  const flagged = check(kind.schema, document, reading).map(({ severity, path }) => `${severity} ${path}`);
  expect(flagged).toEqual(
    expect.arrayContaining(['warning /labels', 'warning /tags', 'error /nodePoolProperties/osDiskSizeGB']),
  );
});

test("the blocks that Spot's AWS example leaves outside its resource are named with their lines", async () => {
  const { notes } = await read(fenced(REFERENCES[1].terraform)[0]);
  expect(notes.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringMatching(/^\d+ .*optimization_windows is outside any resource/),
    expect.stringMatching(/^\d+ .*instance_types_filters is outside any resource/),
  ]);
});
