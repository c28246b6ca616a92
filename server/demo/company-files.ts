const CHECKOUT = `# Checkout gets nodes of its own, so that a batch job never slows a payment.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: checkout
spec:
  template:
    metadata:
      labels:
        example.com/workload: checkout
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: standard }
      requirements:
        - key: kubernetes.io/arch
          operator: In
          values: [amd64]
        - key: karpenter.sh/capacity-type
          operator: In
          values: [on-demand] # an interruption would drop open payments
        - key: karpenter.k8s.aws/instance-family
          operator: In
          values: [m7i, r7i]
      taints:
        - { key: example.com/workload, value: checkout, effect: NoSchedule }
  limits:
    cpu: 16
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 30m
`;

const CHECKOUT_IN_PRODUCTION = `apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: checkout
spec:
  limits:
    cpu: 64 # sized for the winter sale
`;

const SPARK = `apiVersion: castai.upbound.io/v1alpha1
kind: NodeTemplate
metadata:
  name: spark-executors
spec:
  forProvider:
    name: spark-executors
    isEnabled: true
    shouldTaint: true
    customTaints:
    - key: example.com/workload
      value: spark
      effect: NoSchedule
    constraints:
    - architectures: ["amd64", "arm64"]
      instanceFamilies:
      - include: ["r7g", "r7i"]
      minCpu: 8
      maxCpu: 16
      spot: true
      useSpotFallbacks: true
`;

const KAFKA = `variable "kafka_max_nodes" {
  type    = number
  default = 3
}

data "aws_ami" "kafka" {
  owners      = ["self"]
  name_regex  = "^eks-kafka-"
  most_recent = true
}

resource "spotinst_ocean_aws_launch_spec" "kafka" {
  ocean_id            = "o-e45a0001"
  name                = "kafka"
  image_id            = data.aws_ami.kafka.id
  instance_types      = ["m6i.xlarge", "m6a.xlarge"]
  root_volume_size    = 120
  restrict_scale_down = true

  resource_limits {
    min_instance_count = 3 # one for each zone
    max_instance_count = var.kafka_max_nodes
  }

  strategy {
    spot_percentage  = 0
    draining_timeout = 900
  }

  labels {
    key   = "workload"
    value = "kafka"
  }
}
`;

/**
 * The company's repository. Argo CD builds `checkout` from a base that a standby cluster shares, Flux applies
 * `spark-executors`, whose `maxCpu` someone has raised by hand, and Terraform makes `kafka`.
 */
export const COMPANY_FILES: Record<string, string> = {
  'karpenter/base/kustomization.yaml': 'resources:\n  - checkout.yaml\n',
  'karpenter/base/checkout.yaml': CHECKOUT,
  'karpenter/shop-prod/kustomization.yaml': 'resources:\n  - ../base\npatches:\n  - path: checkout.yaml\n',
  'karpenter/shop-prod/checkout.yaml': CHECKOUT_IN_PRODUCTION,
  'karpenter/shop-standby/kustomization.yaml': 'resources:\n  - ../base\n',
  'crossplane/analytics/spark-executors.yaml': SPARK,
  'terraform/eks-data/kafka.tf': KAFKA,
  'terraform/eks-data/terraform.tfvars': 'kafka_max_nodes = 6\n',
};
