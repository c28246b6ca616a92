import type { Texts, Values } from './edits.ts';

export interface TerraformCase {
  title: string;
  files: Texts;
  /** The resource's name, and its kind unless it is a NodePool. */
  subject: [name: string, kind?: string];
  values: Values;
  lines: string[];
}

export const group = (label: string, body: string) =>
  `resource "spotinst_ocean_aws_launch_spec" "${label}" {\n  ocean_id = "o-1"\n  name     = "${label}"\n\n${body}}\n`;

export const WEB: TerraformCase['subject'] = ['web', 'spot/aws-vng'];

const PLAIN = group(
  'web',
  `  root_volume_size = 50 # GiB
  instance_types = [
    "m5.large", # cheapest
    "m5.xlarge",
  ]
  subnet_ids = data.aws_subnets.private.ids

  labels {
    key   = "team"
    value = "shop"
  }

  labels {
    key   = "old"
    value = "yes"
  }

  strategy {}
`,
);

const FOR_EACH = `locals {
  pools = {
    web   = { size = 50 }
    batch = { size = 90 }
  }
}

resource "spotinst_ocean_aws_launch_spec" "this" {
  for_each = local.pools

  name             = each.key
  root_volume_size = each.value.size
  image_id         = "ami-1"
}
`;

export const LOCAL_MODULE: Texts = {
  'modules/pool/main.tf': `variable "name" {}

variable "size" {
  default = 20
}

resource "spotinst_ocean_aws_launch_spec" "this" {
  name             = var.name
  root_volume_size = var.size
  image_id         = "ami-1"
}
`,
  'prod/main.tf': 'module "web" {\n  source = "../modules/pool"\n  name   = "web"\n}\n',
  'staging/main.tf': 'module "other" {\n  source = "../modules/pool"\n  name   = "other"\n}\n',
};

export const SHARED_BLOCK: Texts = { 'main.tf': FOR_EACH };

export const HEREDOC = `variable "cpu" {
  default = 8
}

resource "kubectl_manifest" "web" {
  yaml_body = <<-YAML
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata:
      name: web
      labels: { cluster: \${module.eks.cluster_name}, tier: front }
    spec:
      weight: 1 # low

      limits:
        cpu: \${var.cpu}
  YAML
}
`;

export const TERRAFORM_CASES: TerraformCase[] = [
  {
    title: 'attributes, lists and blocks',
    files: { 'main.tf': PLAIN },
    subject: WEB,
    values: {
      '/rootVolumeSize': 80,
      '/instanceTypes': ['m5.large', 'm5.xlarge', 'm6i.large'],
      '/labels/1': undefined,
      '/imageId': 'ami-2',
      '/strategy/spotPercentage': 50,
    },
    lines: [
      'main.tf -  root_volume_size = 50 # GiB',
      'main.tf +  root_volume_size = 80 # GiB',
      'main.tf +    "m6i.large",',
      'main.tf +  image_id   = "ami-2"',
      'main.tf -  labels {',
      'main.tf -    key   = "old"',
      'main.tf -    value = "yes"',
      'main.tf +  strategy {',
      'main.tf +    spot_percentage = 50',
      'main.tf -',
      'main.tf -  strategy {}',
    ],
  },
  {
    title: "a variable's value, in the file that wins",
    files: {
      'main.tf': `variable "size" {\n  default = 1\n}\n\noutput "size" {\n  value = var.size\n}\n\n${group('web', '  root_volume_size = var.size\n')}`,
      'terraform.tfvars': 'size = 2\n',
      'a.auto.tfvars': 'size = 3\n',
    },
    subject: WEB,
    values: { '/rootVolumeSize': 80 },
    lines: ['a.auto.tfvars -size = 3', 'a.auto.tfvars +size = 80'],
  },
  {
    title: 'its own entry of a local, through merge',
    files: {
      'main.tf': `locals {\n  sizes = merge({ web = 1, api = 2 }, { web = 3 })\n}\n\n${group('web', '  root_volume_size = local.sizes.web\n')}\n${group('api', '  root_volume_size = local.sizes["api"]\n')}`,
    },
    subject: WEB,
    values: { '/rootVolumeSize': 80 },
    lines: [
      'main.tf -  sizes = merge({ web = 1, api = 2 }, { web = 3 })',
      'main.tf +  sizes = merge({ web = 1, api = 2 }, { web = 80 })',
    ],
  },
  {
    title: 'its entry under for_each',
    files: SHARED_BLOCK,
    subject: WEB,
    values: { '/rootVolumeSize': 80 },
    lines: ['main.tf -    web   = { size = 50 }', 'main.tf +    web   = { size = 80 }'],
  },
  {
    title: "the call of a local module, and not the module's default",
    files: LOCAL_MODULE,
    subject: WEB,
    values: { '/rootVolumeSize': 80 },
    lines: ['prod/main.tf +  size   = 80'],
  },
  {
    title: 'the list behind a dynamic block',
    files: {
      'main.tf': `locals {\n  labels = [{ key = "a", value = "1" }]\n}\n\n${group('web', '  dynamic "labels" {\n    for_each = local.labels\n    content {\n      key   = labels.value.key\n      value = labels.value.value\n    }\n  }\n')}`,
    },
    subject: WEB,
    values: { '/labels/1': { key: 'b', value: '${2}' } },
    lines: [
      'main.tf -  labels = [{ key = "a", value = "1" }]',
      'main.tf +  labels = [{ key = "a", value = "1" }, { key = "b", value = "$${2}" }]',
    ],
  },
  {
    title: 'a script that is plain text in the code',
    files: { 'main.tf': group('web', '  user_data = <<-EOT\n    #!/bin/sh\n    echo one\n  EOT\n') },
    subject: WEB,
    values: { '/userData': btoa('#!/bin/sh\necho ${two}\n') },
    lines: ['main.tf -    echo one', 'main.tf +    echo $${two}'],
  },
  {
    title: "the inputs of Spot's module, with null for one that is unset",
    files: {
      'main.tf': `module "web" {
  source = "spotinst/ocean-aws-k8s-vng/spotinst"

  name               = "web"
  spot_percentage    = 50
  max_instance_count = 4
  tags               = { team = "shop" }
}
`,
    },
    subject: WEB,
    values: {
      '/resourceLimits': { minInstanceCount: 1, maxInstanceCount: 9 },
      '/strategy/spotPercentage': undefined,
      '/tags/1': { tagKey: 'env', tagValue: 'prod' },
    },
    lines: [
      'main.tf -  spot_percentage    = 50',
      'main.tf -  max_instance_count = 4',
      'main.tf -  tags               = { team = "shop" }',
      'main.tf +  spot_percentage    = null',
      'main.tf +  max_instance_count = 9',
      'main.tf +  tags               = { team = "shop", env = "prod" }',
      'main.tf +  min_instance_count = 1',
    ],
  },
  {
    title: "an entry of CAST AI's module",
    files: {
      'main.tf': `module "cast" {
  source = "castai/eks-cluster/castai"

  node_templates = {
    reports = {
      constraints = {
        spot    = true
        max_cpu = 12
      }
    }
    other = {}
  }
}
`,
    },
    subject: ['reports', 'castai/node-template'],
    values: { '/constraints/maxCpu': 16, '/constraints/minCpu': 2 },
    lines: ['main.tf -        max_cpu = 12', 'main.tf +        max_cpu = 16', 'main.tf +        min_cpu = 2'],
  },
  {
    title: 'a manifest in a heredoc, and the variable that it fills in',
    files: { 'main.tf': HEREDOC },
    subject: ['web'],
    values: {
      '/spec/weight': 5,
      '/spec/limits/cpu': 16,
      '/spec/limits/memory': '64Gi',
      '/metadata/labels/tier': 'back',
    },
    lines: [
      'main.tf -  default = 8',
      'main.tf +  default = 16',
      'main.tf -      labels: { cluster: ${module.eks.cluster_name}, tier: front }',
      'main.tf +      labels: { cluster: ${module.eks.cluster_name}, tier: back }',
      'main.tf -      weight: 1 # low',
      'main.tf +      weight: 5 # low',
      'main.tf +        memory: 64Gi',
    ],
  },
  {
    title: 'a manifest as an object',
    files: {
      'main.tf': `resource "kubectl_manifest" "web" {
  yaml_body = yamlencode({
    apiVersion = "karpenter.sh/v1"
    kind       = "NodePool"
    metadata   = { name = "web" }
    spec = {
      weight = 1
    }
  })
}
`,
    },
    subject: ['web'],
    values: { '/spec/limits': { 'nvidia.com/gpu': 2 } },
    lines: ['main.tf +      limits = {', 'main.tf +        "nvidia.com/gpu" = 2', 'main.tf +      }'],
  },
];
