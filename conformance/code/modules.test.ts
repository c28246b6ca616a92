import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { childPointer } from '#core/pointer.ts';
import { nameIn } from '#server/work/code/names.ts';
import { parseHcl } from '#server/work/code/read/hcl/parse.ts';
import { kindAt, read, readFiles } from '#server/work/code/testing/files.ts';
import { readUpstream, upstreamPath } from '../upstream.ts';

const MODULES = {
  'castai-eks-cluster': 'castai/eks-cluster/castai',
  'spotinst-ocean-aws-k8s-vng': 'spotinst/ocean-aws-k8s-vng/spotinst',
  'spotinst-ocean-aks-np-k8s-vng': 'spotinst/ocean-aks-np-k8s-vng/spotinst',
  'spotinst-ocean-gcp-k8s-vng': 'spotinst/ocean-gcp-k8s-vng/spotinst',
};

function filesOf(name: string): Record<string, string> {
  const folder = upstreamPath(`as-code/modules/${name}`);
  return Object.fromEntries(
    readdirSync(folder).map((file) => [`vendor/${file}`, readFileSync(join(folder, file), 'utf8')]),
  );
}

const leavesOf = (value, path = '') =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, child]) => leavesOf(child, childPointer(path, key)))
    : [`${path} = ${JSON.stringify(value)}`];

/** One call, read through the module's own files and through our table of it. */
async function bothWays(name: string, inputs: object) {
  const lines = Object.entries(inputs)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join('');
  const call = (source: string) => `module "a" {\nsource = "${source}"\n${lines}}\n`;
  const real = await readFiles({ ...filesOf(name), 'main.tf': call('./vendor') });
  return { real: real.definitions, ours: (await read(call(MODULES[name]))).definitions };
}

const leavesIn = (definitions) => definitions.flatMap(({ kind, document }) => leavesOf(document, kind.id));
const unreadIn = (definitions) =>
  definitions.flatMap(({ kind, reading }) => [...reading.unread].map((path) => kind.id + path));

/** The table gives only what the module gives, and misses nothing but what the module gives without being asked. */
async function expectAgreement(name: string, inputs: object, least: object, unknown: string[] = []) {
  const { real, ours } = await bothWays(name, inputs);
  const defaults = leavesIn((await bothWays(name, least)).real);
  expect(leavesIn(ours).filter((leaf) => !leavesIn(real).includes(leaf))).toEqual([]);
  const missed = leavesIn(real).filter((leaf) => ![...leavesIn(ours), ...defaults].includes(leaf));
  expect(missed.filter((leaf) => !unknown.some((path) => leaf.startsWith(path)))).toEqual([]);
  expect(unreadIn(ours).filter((path) => !unknown.some((known) => path.startsWith(known)))).toEqual([]);
  expect(
    ours
      .flatMap(({ reading }) => reading.notes)
      .filter(({ message }) => message.includes('not a known attribute')),
  ).toEqual([]);
  expect(leavesIn(ours).length).toBeGreaterThan(25);
}

let counter = 100;

/** A value of a declared type that no other input has. */
function sampleOf(type) {
  const [inner] = type.operands ?? [];
  const samples = {
    string: () => String((counter += 1)),
    number: () => (counter += 1),
    bool: () => true,
    optional: () => sampleOf(inner),
    list: () => [sampleOf(inner)],
    map: () => ({ some: sampleOf(inner) }),
    object: () => Object.fromEntries(inner.pairs.map(([key, value]) => [key.value, sampleOf(value)])),
    any: () => ({
      device_name: '/dev/xvda',
      volume_size: 77,
      volume_type: 'gp3',
      iops: 3001,
      throughput: 126,
      encrypted: true,
      kms_key_id: 'k',
      snapshot_id: 's',
      delete_on_termination: false,
    }),
  };
  return samples[type.name]();
}

function everyInputOf(name: string) {
  const { blocks } = parseHcl(filesOf(name)['vendor/variables.tf']);
  return Object.fromEntries(
    blocks.map(({ labels, attributes }) => [
      labels[0],
      sampleOf(attributes.find((each) => each.name === 'type').value),
    ]),
  );
}

const switchesOff = (inputs) =>
  Object.fromEntries(Object.entries(inputs).map(([key, value]) => [key, value === true ? false : value]));

describe("a call with every input that the module declares is read as the module's own files read it", () => {
  test('Spot on AWS', async () => {
    const name = 'spotinst-ocean-aws-k8s-vng';
    const inputs = everyInputOf(name);
    await expectAgreement(name, inputs, {});
    await expectAgreement(name, { ...switchesOff(inputs), block_device_mappings: [] }, {});
  });

  test('Spot on AKS', async () => {
    const name = 'spotinst-ocean-aks-np-k8s-vng';
    await expectAgreement(name, everyInputOf(name), {});
    await expectAgreement(name, switchesOff(everyInputOf(name)), {});
  });

  test('Spot on GKE, but for the inputs that the module mishandles', async () => {
    const name = 'spotinst-ocean-gcp-k8s-vng';
    // With any metadata, the module fails: it indexes a number.
    const inputs = { ...everyInputOf(name), metadata: null };
    await expectAgreement(name, inputs, {}, ['gke-vng/autoScale/headrooms', 'gke-vng/networkInterfaces/0/a']);
  });

  test('CAST AI on EKS, with every attribute of its two resources', async () => {
    const sampleFor = (body) =>
      Object.fromEntries(
        Object.entries(body).map(([name, field]) => {
          if (!field.body) return [name, String((counter += 1))];
          const block = { ...sampleFor(field.body), ...(field.keyName && { [field.keyName]: 'key' }) };
          return [name, field.sort === 'blocks' ? [block] : block];
        }),
      );
    const {
      eks,
      aks: _aks,
      gke: _gke,
      kops: _kops,
      ...common
    } = sampleFor(kindAt('castai/node-configuration').mapping.body);
    const template = sampleFor(kindAt('castai/node-template').mapping.body);
    // These two say the same as their successors, and must not contradict them.
    Object.assign(template.constraints, { compute_optimized: false, storage_optimized: false });
    await expectAgreement(
      'castai-eks-cluster',
      { node_configurations: { a: { ...common, ...eks } }, node_templates: { b: template } },
      { node_configurations: { a: {} }, node_templates: { b: { constraints: {} } } },
    );
  });
});

test.each(Object.keys(MODULES))(
  'every expression in %s is worked out, but those that ask a provider',
  async (name) => {
    const inputs = name.startsWith('castai')
      ? { node_configurations: { a: {} }, node_templates: { b: { constraints: { gpu: {} } } } }
      : { ocean_id: 'o-1', name: 'a', ocean_vng_name: 'a' };
    const notes = (await bothWays(name, inputs)).real.flatMap(({ reading }) =>
      reading.notes.map(({ message }) => message),
    );
    expect(
      notes.filter(
        (message) =>
          !/castai_eks_cluster\.|data\.google|is left out: (?:it is (?:never|chosen)|only Terraform)/.test(
            message,
          ),
      ),
    ).toEqual([]);
  },
);

test.each([
  ['castai/node-configuration', 'nodeConfiguration', 'NodeConfigurationArgs'],
  ['castai/node-template', 'nodeTemplate', 'NodeTemplateArgs'],
])("each name of %s is one that CAST AI's Pulumi package declares there", (path, file, root) => {
  const declarations =
    readUpstream(`as-code/pulumi-castai/config.${file}.d.ts`) +
    readUpstream('as-code/pulumi-castai/types.input.d.ts').split('namespace config {')[1];
  const missingIn = (body, type: string): string[] => {
    const members = new RegExp(`interface ${type} \\{([^]*?)\\n *\\}\\n`).exec(declarations)[1];
    return Object.entries(body).flatMap(([name, field]) => {
      const declared = new RegExp(`^ +${nameIn('pulumi', name, field)}\\??: (.*)`, 'm').exec(members)?.[1];
      if (declared === undefined) return `${type}.${name}`;
      return field.body ? missingIn(field.body, /inputs\.\w+\.(\w+)/.exec(declared)[1]) : [];
    });
  };
  expect(missingIn(kindAt(path).mapping.body, root)).toEqual([]);
});
