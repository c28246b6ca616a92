import { expect, test } from 'vitest';
import { formatsOf } from '../kinds.ts';
import { kindAt } from '../testing/files.ts';
import { exportFile } from './file.ts';

const write = (path, document, format, more = {}) =>
  exportFile({ ...kindAt(path), name: 'general', id: undefined, document, ...more }, format);

const fleet = {
  hetzner: { enabled: true, apiKey: 'hunter2' },
  aws: { enabled: false },
  id: 'general',
  constraints: { 'kubernetes.io/arch': ['amd64', 'arm64'] },
  taints: [{ key: 'team', value: '${a}', effect: 'NoSchedule' }],
  'new\nfield': 1,
};

test('a fleet in Terraform', () => {
  const { text, notes, fileName } = write('cloudfleet/fleet', fleet, 'terraform', {
    parent: 'c-1',
    id: 'general',
  });
  expect(fileName).toBe('general.tf');
  expect(text).toMatchInlineSnapshot(`
    "variable "hetzner_api_key" {
      type        = string
      description = "The value of hetzner.apiKey."
      sensitive   = true
    }

    import {
      to = cloudfleet_cfke_fleet.general
      id = "c-1/general"
    }

    # Terraform cannot express ["new\\nfield"]
    resource "cloudfleet_cfke_fleet" "general" {
      cluster_id = "c-1"
      name       = "general"

      taints = [
        {
          key    = "team"
          value  = "$\${a}"
          effect = "NoSchedule"
        },
      ]

      hetzner {
        api_key = var.hetzner_api_key
      }

      constraints {
        arch = ["amd64", "arm64"]
      }
    }
    "
  `);
  expect(notes.map(({ path }) => path)).toEqual(['/aws', '/new\nfield', '/hetzner/apiKey']);
});

test('an AKS group in Pulumi', () => {
  const document = {
    name: 'general',
    strategy: { orientation: 'cost', spotPercentage: 0 },
    nodePoolProperties: { linuxOSConfig: { sysctls: { vmMaxMapCount: 70_000 } } },
  };
  expect(write('spot/aks-vng', document, 'pulumi').text).toMatchInlineSnapshot(`
    "import * as pulumi from "@pulumi/pulumi";
    import * as spotinst from "@pulumi/spotinst";

    const config = new pulumi.Config();

    // Pulumi cannot express strategy.orientation
    export const group = new spotinst.azure.OceanNpVirtualNodeGroup("general", {
      oceanId: config.require("oceanId"),
      name: "general",
      spotPercentage: 0,
      linuxOsConfigs: [
        {
          sysctls: [
            {
              vmMaxMapCount: 70000,
            },
          ],
        },
      ],
    });
    "
  `);
});

test('a node configuration for Crossplane and Terraform', () => {
  const document = { name: 'general', kubeletConfig: { maxPods: 50 }, eks: { imageFamily: 'FAMILY_AL2023' } };
  expect(write('castai/node-configuration', document, 'crossplane', { parent: 'c-1' }).text)
    .toMatchInlineSnapshot(`
    "apiVersion: castai.upbound.io/v1alpha1
    kind: NodeConfiguration
    metadata:
      name: general
    spec:
      forProvider:
        clusterId: c-1
        name: general
        kubeletConfig: '{"maxPods":50}'
        eks:
          - eksImageFamily: al2023
    "
  `);
  expect(write('castai/node-configuration', document, 'terraform', { parent: 'c-1' }).text)
    .toMatchInlineSnapshot(`
      "resource "castai_node_configuration" "general" {
        cluster_id = "c-1"
        name       = "general"

        kubelet_config = jsonencode({
          maxPods = 50
        })

        eks {
          eks_image_family = "al2023"
        }
      }
      "
    `);
});

test.each([
  ['cloudfleet/fleet', fleet, '/hetzner/apiKey'],
  ['castai/node-configuration', { name: 'a', initScript: 'hunter2' }, '/initScript'],
  ['spot/aws-vng', { userData: 'hunter2' }, '/userData'],
  ['spot/gke-vng', { metadata: [{ key: 'a', value: 'hunter2' }] }, '/metadata/0/value'],
  [
    'spot/beanstalk-group',
    { compute: { launchSpecification: { userData: 'hunter2' } } },
    '/compute/launchSpecification/userData',
  ],
])('no format of %s holds a hidden value, and each says so', (path, document, pointer) => {
  for (const format of formatsOf(kindAt(path).mapping)) {
    const file = write(path, document, format);
    expect(JSON.stringify(file)).not.toContain('hunter2');
    expect(file.notes).toContainEqual(
      expect.objectContaining({ path: pointer, message: expect.stringContaining('secret') }),
    );
  }
});

test('the order of keys does not change the text', () => {
  const reversed = Object.fromEntries(Object.entries(fleet).toReversed());
  expect(write('cloudfleet/fleet', reversed, 'yaml').text).toBe(
    write('cloudfleet/fleet', fleet, 'yaml').text,
  );
});

test.each([
  ['#!/bin/sh\n\n  echo "a: b"\n', 'name: |\n  #!/bin/sh\n\n    echo "a: b"\n'],
  [' a\nb', 'name: " a\\nb"\n'],
  ['\u00a0a', 'name: "\u00a0a"\n'],
])('YAML writes %j so that it stays as it is', (name, text) => {
  expect(write('spot/aks-vng', { name }, 'yaml').text).toBe(text);
});

test('Terraform lines up keys by what is seen, as its formatter does', () => {
  const { text } = write('spot/aks-vng', { tags: { abcd: '1', '😀': '2' } }, 'terraform');
  expect(text).toContain('    abcd = "1"\n    "😀"  = "2"\n');
});
