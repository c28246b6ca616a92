// What the author and the approver of a change are told, on the company sandbox.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { addressPath } from '#core/address.ts';
import { startTestGateway, type TestGateway } from '#server/testing/gateway.ts';

const IMAGE = 'ami-0e45a0001c0de0001';

let gateway: TestGateway;
beforeAll(async () => {
  gateway = await startTestGateway({ sandbox: {} });
  await vi.waitUntil(async () => (await call('GET', 'resources')).loading.length === 0, { timeout: 60_000 });
});
afterAll(() => gateway.close());

async function call(method, path, body?) {
  const answer = await gateway.request(method, `/api/v1/${path}`, { body });
  expect(answer.status, answer.text).toBeLessThan(300);
  return answer.body;
}

test('a refused value is marked for the approver, and nothing is said to inherit it', async () => {
  const { id } = await call('POST', 'changes', {
    title: 'Image',
    resources: (await call('GET', `resources?contains=${IMAGE}`)).items.map(addressPath),
    edits: [{ op: 'replace', from: IMAGE, to: 'banana 1' }],
  });
  const { items } = await call('GET', `changes/${id}`);
  const of = (kind) => items.find(({ resource }) => resource.includes(`/${kind}`));
  expect(of('nodepools').reason).toBe(
    'It takes the value from its EC2NodeClass, which this change leaves as it is, so it keeps the old one.',
  );
  expect(of('aws-vng').reason).toMatch(/gets the new one/);
  expect(items.filter(({ refused }) => refused)).toEqual([of('ec2nodeclasses')]);
  expect(of('ec2nodeclasses').refused).toMatchObject({ invalid: true, labels: { env: 'staging' } });
});

test('an approver gets the comparison of machines that the author saw', async () => {
  const { items: fleets } = await call('GET', 'resources?kind=fleet');
  const fleet = fleets.find(({ name, cluster }) => name === 'general' && cluster === 'platform-prod');
  const { document: base } = await call('GET', `resources/${addressPath(fleet)}`);
  const draft = { ...base, limits: { cpu: 6000 } };
  const { id } = await call('POST', 'changes', {
    title: 'Limit',
    items: [{ resource: addressPath(fleet), base, draft }],
  });
  const { machines } = (await call('GET', `changes/${id}`)).items[0].plan;
  const ceiling = ({ prices }) => Math.round(prices.find(({ currency }) => currency === 'EUR').monthly.high);
  expect([machines?.before, machines?.after].map((side) => side && ceiling(side))).toEqual([2790, 130_800]);
});
