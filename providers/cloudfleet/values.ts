// The values that @cloudfleet/sdk 0.0.1-c4175a2 accepts. The live service may accept more.
const words = (text: string): string[] => text.trim().split(/\s+/);

export const ARCH = 'kubernetes.io/arch';
export const CAPACITY_TYPE = 'karpenter.sh/capacity-type';
export const FAMILY = 'cfke.io/instance-family';
export const REGION = 'topology.kubernetes.io/region';
/** The node labels that name a node's cloud and its fleet. */
export const CLOUD_LABEL = 'cfke.io/provider';
export const FLEET_LABEL = 'karpenter.sh/nodepool';

export const CLOUDS = ['hetzner', 'aws', 'gcp'] as const;
export type Cloud = (typeof CLOUDS)[number];

/** Cloudfleet publishes one list; which cloud owns a region follows from its name. */
export const regionsByCloud: Record<Cloud, string[]> = {
  hetzner: words('ash fsn1 hel1 hil nbg1 sin'),
  aws: words(`
  ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-south-1 ap-southeast-1 ap-southeast-2 ca-central-1
  eu-central-1 eu-central-2 eu-north-1 eu-west-1 eu-west-2 eu-west-3 sa-east-1 us-east-1 us-east-2
  us-west-1 us-west-2
`),
  gcp: words(`
  africa-south1 asia-east1 asia-east2 asia-northeast1 asia-northeast2 asia-northeast3 asia-south1
  asia-south2 asia-southeast1 asia-southeast2 australia-southeast1 australia-southeast2 europe-central2
  europe-north1 europe-southwest1 europe-west1 europe-west10 europe-west12 europe-west2 europe-west3
  europe-west4 europe-west6 europe-west8 europe-west9 me-central1 me-central2 me-west1
  northamerica-northeast1 northamerica-northeast2 southamerica-east1 southamerica-west1 us-central1
  us-east1 us-east4 us-east5 us-south1 us-west1 us-west2 us-west3 us-west4
`),
};

export const regions = CLOUDS.flatMap((cloud) => regionsByCloud[cloud]);

export const families = words(`
  a1 a2 a3 a4 c1 c2 c2d c3 c3d c4 c4a c4d c5 c5a c5ad c5d c5n c6a c6g c6gd c6gn c6i c6id c6in c7a c7g c7gd
  c7gn c7i c7i-flex c8g c8gd cax ccx cpx cx d2 d3 d3en dl1 dl2q e2 f1 f2 g1 g2 g4ad g4dn g5 g5g g6 g6e gr6
  h1 h3 hpc6a hpc6id hpc7a hpc7g i2 i3 i3en i4g i4i i7i i7ie i8g im4gn inf1 inf2 is4gen m1 m2 m3 m4 m5 m5a
  m5ad m5d m5dn m5n m5zn m6a m6g m6gd m6i m6id m6idn m6in m7a m7g m7gd m7i m7i-flex m8g m8gd n1 n2 n2d n4
  p3 p3dn p4d p4de p5 p5e p5en p6-b200 r3 r4 r5 r5a r5ad r5b r5d r5dn r5n r6a r6g r6gd r6i r6id r6idn r6in
  r7a r7g r7gd r7i r7iz r8g r8gd t2 t2a t2d t3 t3a t4g trn1 trn1n u-3tb1 u-6tb1 u7i-12tb u7i-6tb u7i-8tb
  u7in-16tb u7in-24tb u7in-32tb vt1 x1 x1e x2gd x2idn x2iedn x2iezn x4 x8g z1d z3
`);

export const RESERVED_TAINT_DOMAINS = [
  'node.kubernetes.io',
  'node.cloudprovider.kubernetes.io',
  'node.cilium.io',
  'karpenter.sh',
  'cfke.io',
];

export const API_KEY = '/hetzner/apiKey';
