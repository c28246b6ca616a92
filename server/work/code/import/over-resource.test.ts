import { describe, expect, it } from 'vitest';
import { importedOver } from '#core/form/import-over.ts';
import { setAt } from '#core/pointer.ts';
import { kindAt } from '../testing/files.ts';
import { draftsIn } from './drafts.ts';

async function over(kind, document, text: string) {
  const { drafts } = await draftsIn(Buffer.from(text));
  const file = drafts.find(({ kindPath }) => kindPath === kind.path);
  const { draft, notes } = importedOver(kind, { document, secrets: {} }, file);
  return { draft, notes: notes.map(({ path, message }) => `${path} ${message}`) };
}

const [aws, aks, configuration, template] = [
  'spot/aws-vng',
  'spot/aks-vng',
  'castai/node-configuration',
  'castai/node-template',
].map(kindAt);
const terraform = (kind, body: string) => `resource "${kind.mapping.terraform}" "a" {\n${body}\n}`;
const pulumi = (kind, body: string) =>
  `import * as spotinst from "@pulumi/spotinst";\nnew spotinst.${kind.mapping.pulumi.class}("a", {${body}});`;
const device = (name: string, ebs: string) =>
  `block_device_mappings {\n device_name = ${name}\n ebs {\n${ebs}\n}\n}`;

const root = { deviceName: '/dev/xvda', ebs: { volumeSize: 80 } };
const data = { deviceName: '/dev/xvdb', ebs: { volumeSize: 500 } };
const awsGroup = {
  name: 'web',
  userData: 'ZWNobw==',
  instanceTypes: ['m5.large'],
  blockDeviceMappings: [root, data],
  taints: [
    { key: 'a', value: '1', effect: 'NoSchedule' },
    { key: 'b', value: '2', effect: 'NoSchedule' },
  ],
  strategy: { spotPercentage: 50 },
};
const aksGroup = { name: 'web', availabilityZones: ['1', '2', '3'], labels: { team: 'a', tier: 'b' } };
const taint = (key: string, value: string) =>
  `taints {\n key = ${key}\n value = ${value}\n effect = "NoSchedule"\n}`;

describe('what cannot be read keeps the live value, and says so', () => {
  const dynamic = (name: string) => `dynamic "${name}" {\n for_each = var.all\n content {}\n}`;
  const disks = [device('"/dev/xvda"', 'volume_size = var.disk'), device('"/dev/xvdb"', 'volume_size = 500')];
  it.each([
    ['a variable', aws, terraform(aws, 'instance_types = var.types'), '/instanceTypes'],
    ['sensitive text', aws, terraform(aws, 'user_data = file("a.sh")'), '/userData'],
    ['a variable in an item', aws, terraform(aws, disks.join('\n')), '/blockDeviceMappings/0/ebs/volumeSize'],
    [
      "an item's key",
      aws,
      terraform(aws, `${taint('var.a', '"1"')}\n${taint('"b"', '"2"')}`),
      '/taints/0/key',
    ],
    ['an item that could be any', aws, terraform(aws, taint('var.a', 'var.b')), '/taints'],
    ['a dynamic block', aws, terraform(aws, dynamic('taints')), '/taints'],
    [
      'one beside a plain block',
      aws,
      terraform(aws, `${taint('"c"', '"3"')}\n${dynamic('taints')}`),
      '/taints',
    ],
    ['a single dynamic block', aws, terraform(aws, dynamic('strategy')), '/strategy'],
    ['part of a list', aks, terraform(aks, 'availability_zones = ["1", zone]'), '/availabilityZones'],
    ["a map's value", aks, terraform(aks, 'labels = { team = var.team, tier = "b" }'), '/labels/team'],
    ["a map's key", aks, terraform(aks, 'labels = { (var.key) = "a", tier = "b" }'), '/labels'],
    ['a merged map', aks, terraform(aks, 'labels = merge(local.a, { tier = "b" })'), '/labels'],
    [
      'part of a list in Pulumi',
      aks,
      pulumi(aks, 'availabilityZones: ["1", ...more()]'),
      '/availabilityZones',
    ],
    ['a spread in a map', aks, pulumi(aks, 'labels: { ...common(), tier: "b" }'), '/labels'],
    ['a mapped list', aws, pulumi(aws, 'taints: all.map(taintOf)'), '/taints'],
    [
      'a spread in an item',
      aws,
      pulumi(
        aws,
        'blockDeviceMappings: [{ deviceName: "/dev/xvda", ...disk() }, { deviceName: "/dev/xvdb", ebs: { volumeSize: 500 } }]',
      ),
      '/blockDeviceMappings/0',
    ],
    ['a placeholder in a list', aks, 'availabilityZones: ["1", "${ZONE}"]', '/availabilityZones'],
    [
      'one in a value',
      aks,
      'availabilityZones: ["1", "2", "3"]\nlabels: { team: "x-{{ .Values.team }}", tier: b }',
      '/labels/team',
    ],
    [
      'one in a key',
      aks,
      'availabilityZones: ["1", "2", "3"]\nlabels: { "a/${NAME}": a, tier: b }',
      '/labels',
    ],
  ])('%s', async (_, kind, text, path) => {
    const live = kind === aws ? awsGroup : aksGroup;
    const { draft, notes } = await over(kind, live, text);
    expect(draft).toEqual(live);
    expect(notes).toContainEqual(expect.stringMatching(new RegExp(`^${path} .* is kept\\.$`)));
  });

  it('from its own item when the list is reordered, while the rest of the file applies', async () => {
    const text = [
      device('"/dev/xvdb"', 'volume_size = var.disk\n volume_type = "gp3"'),
      device('"/dev/xvda"', 'volume_size = 90'),
      device('"/dev/xvdc"', 'volume_size = var.disk'),
    ];
    const { draft, notes } = await over(aws, awsGroup, terraform(aws, text.join('\n')));
    expect(draft.blockDeviceMappings).toEqual([
      { deviceName: '/dev/xvdb', ebs: { volumeSize: 500, volumeType: 'gp3' } },
      { deviceName: '/dev/xvda', ebs: { volumeSize: 90 } },
      { deviceName: '/dev/xvdc' },
    ]);
    expect(notes).toEqual([
      '/blockDeviceMappings/0/ebs/volumeSize Needs a value in place of var.disk. The current value is kept.',
      '/blockDeviceMappings/2/ebs/volumeSize Needs a value in place of var.disk. It stays unset.',
    ]);
  });

  it('a misspelt attribute in an item', async () => {
    const live = { blockDeviceMappings: [root] };
    expect((await over(aws, live, terraform(aws, device('"/dev/xvda"', 'volume_sze = 9')))).draft).toEqual(
      live,
    );
  });

  it('the other side of an either/or', async () => {
    const ebs = { dynamicVolumeSize: { baseSize: 50, resource: 'CPU', sizePerResourceUnit: 2 } };
    const live = { instanceTypesFilters: { minVcpu: 2 }, blockDeviceMappings: [{ ...root, ebs }] };
    const text = `instance_types = ["m5.large", var.more]\n${device('"/dev/xvda"', 'volume_size = var.disk')}`;
    expect((await over(aws, live, terraform(aws, text))).draft).toEqual(live);
  });

  it('a map of blocks with an unknown key', async () => {
    const live = { gpu: { sharingConfiguration: { t4: { sharedClientsPerGpu: 4 } } } };
    const text = 'gpu {\n sharing_configuration {\n gpu_name = var.gpu\n shared_clients_per_gpu = 2\n}\n}';
    expect((await over(template, live, terraform(template, text))).draft).toEqual(live);
  });

  it('a list that code spells as a map', async () => {
    const live = { aks: { publicIp: { tags: [{ ipTagType: 'a', tagValue: '1' }] } } };
    const text = 'aks {\n public_ip {\n tags = { a = var.a }\n}\n}';
    const { draft, notes } = await over(configuration, live, terraform(configuration, text));
    expect([draft, notes]).toEqual([live, [expect.stringMatching(/var\.a.*whole current list is kept/)]]);
  });
});

describe('what the file gives replaces what is live', () => {
  it.each([
    ['Terraform', terraform(aks, 'labels = { squad = "a" }')],
    ['Pulumi', pulumi(aks, 'labels: { squad: "a" }')],
    ['YAML', 'availabilityZones: ["1", "2", "3"]\nlabels: { squad: a }'],
  ])('a map in %s', async (_, text) => {
    expect(await over(aks, aksGroup, text)).toEqual({
      draft: { ...aksGroup, labels: { squad: 'a' } },
      notes: [],
    });
  });

  it('a map, though one of its values is unread', async () => {
    const { draft } = await over(aks, aksGroup, terraform(aks, 'labels = { team = var.team }'));
    expect(draft.labels).toEqual({ team: 'a' });
  });

  it('settings that are one piece of JSON', async () => {
    const text = terraform(configuration, 'kubelet_config = jsonencode({ a = { b = 1 } })');
    const { draft } = await over(configuration, { kubeletConfig: { a: { c: 2 }, d: 3 } }, text);
    expect(draft).toEqual({ kubeletConfig: { a: { b: 1 } } });
  });

  it('one side of an either/or', async () => {
    const live = { ...awsGroup, iamInstanceProfile: { name: 'nodes' } };
    const text =
      'root_volume_size = 40\n iam_instance_profile = "arn:a"\n instance_types_filters {\n min_vcpu = 2\n}';
    expect((await over(aws, live, terraform(aws, text))).draft).toEqual({
      ...live,
      blockDeviceMappings: undefined,
      rootVolumeSize: 40,
      iamInstanceProfile: { arn: 'arn:a' },
      instanceTypes: undefined,
      instanceTypesFilters: { minVcpu: 2 },
    });
  });

  it('null, also for sensitive text', async () => {
    const { draft } = await over(aws, awsGroup, terraform(aws, 'user_data = null'));
    expect(draft).toEqual(setAt(awsGroup, '/userData', undefined));
  });

  const manifest = (more: object) => ({ apiVersion: 'a/v1', kind: 'Pool', metadata: {}, ...more });
  const strings = { type: 'object', additionalProperties: { type: 'string' } };
  const pool = {
    notCopied: ['/metadata/labels/tracked'],
    schema: {
      properties: {
        metadata: { properties: { labels: strings } },
        source: { oneOf: [{ properties: { url: {}, depth: {} } }, { properties: { path: {}, depth: {} } }] },
      },
    },
  };

  it("a manifest's labels, but for those by which a tool tracks it", async () => {
    const live = manifest({ metadata: { labels: { tracked: 'app', team: 'a' } } });
    const { draft } = await over(
      pool,
      live,
      JSON.stringify(manifest({ metadata: { labels: { squad: 'a' } } })),
    );
    expect(draft.metadata.labels).toEqual({ tracked: 'app', squad: 'a' });
  });

  it("a union's other branch", async () => {
    const live = manifest({ source: { url: 'a', depth: 1 } });
    const { draft } = await over(pool, live, JSON.stringify(manifest({ source: { path: 'b' } })));
    expect(draft.source).toEqual({ path: 'b', depth: 1 });
  });

  it('a script, whose variables are its own', async () => {
    const userData = '#!/bin/sh\necho ${HOME}\n';
    const { draft, notes } = await over(
      pool,
      manifest({ userData: 'a' }),
      JSON.stringify(manifest({ userData })),
    );
    expect([draft.userData, notes]).toEqual([userData, []]);
  });
});
