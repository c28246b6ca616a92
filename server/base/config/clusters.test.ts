import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderForTest } from '#server/testing/gateway.ts';
import { loadConfig } from './load.ts';

const ARN = 'arn:aws:eks:eu-west-1:111122223333:cluster/shop';
const SPOT = 'connections: [{ id: ocean, provider: spot, sandbox: true }]\n';
const lab = (more) => `connections:\n  - { id: lab, provider: kubernetes, kubeconfig: ./lab, ${more} }\n`;

function load(text) {
  const folder = folderForTest();
  const contexts = ['dev', 'dev-2', ARN].map((name) => ({ name, context: { cluster: 'c' } }));
  writeFileSync(join(folder, 'lab'), JSON.stringify({ contexts }));
  writeFileSync(join(folder, 'fleetform.yaml'), text);
  return loadConfig(join(folder, 'fleetform.yaml'));
}

test.each([
  ['["*"]', ['dev', 'dev-2', ARN]],
  ['[dev]', ['dev']],
  ['["arn:*/shop", "dev*", dev]', ['dev', 'dev-2', ARN]],
])('contexts: %s gives a connection for each', (contexts, names) => {
  const { connections } = load(lab(`contexts: ${contexts}, readOnly: true, labels: { env: lab }`));
  expect(connections).toMatchObject(
    names.map((context) => ({
      id: `lab.${context}`,
      readOnly: true,
      labels: { env: 'lab' },
      settings: { context },
    })),
  );
});

test('a label may be called __proto__', () => {
  const [{ labels }] = load(lab('labels: { __proto__: x }')).connections;
  expect(Object.entries(labels)).toEqual([['__proto__', 'x']]);
});

test.each([
  [
    lab('contexts: [d.v]'),
    /:2: connections\[0\]: No context of the kubeconfig matches "d.v". It has: dev, dev-2/,
  ],
  [lab('contexts: ["*"], context: dev'), /context or contexts, not both/],
  [
    `${lab('contexts: ["*"]')}  - { id: lab.dev, provider: spot, sandbox: true }`,
    /:3: .*gives the id "lab.dev"/,
  ],
  [lab('labels: { tier: 1 }'), /labels.tier: must be text/],
  [lab('labels: { "a=b": c }'), /is not a label/],
  [lab('labels: [prod]'), /labels: must be a map/],
  [
    `${SPOT}clusters: [{ name: a, members: [ocaen] }]`,
    /members\[0\]: there is no connection "ocaen": use one of ocean/,
  ],
  [`${SPOT}clusters: [{ name: a, members: [] }]`, /members: must name at least one/],
  [`${SPOT}clusters: [{ name: "..", members: [ocean] }]`, /name: must be a name/],
  [
    `${SPOT}clusters: [{ name: a, members: [ocean/*/1] }, { name: a, members: [ocean/*/2] }]`,
    /clusters\[1\].name: "a" is used twice/,
  ],
  [
    `${SPOT}clusters: [{ name: a, members: [ocean/aws-vng] }, { name: b, members: ["*/*/o-1"] }]`,
    /clusters\[1\].members\[0\]: "\*\/\*\/o-1" overlaps "ocean\/aws-vng" of the cluster "a"/,
  ],
  [
    `${lab('contexts: ["*"]')}clusters: [{ name: a, members: [lab] }]`,
    /no connection "lab": use one of lab.dev, /,
  ],
  [
    `${lab('contexts: ["*"]')}clusters: [{ name: a, members: ["lab.${ARN}"] }]`,
    /"\/" inside an id is written %2F/,
  ],
])('%j is refused with the place and the remedy', (text, message) => {
  expect(() => load(text)).toThrow(message);
});
