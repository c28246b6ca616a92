import { expect, test } from 'vitest';
import { setAt } from '#core/pointer.ts';
import { cloudfleet } from './cloudfleet/index.ts';
import { connectToSandbox } from './kit/imitation.ts';
import { spot } from './spot/index.ts';

test.each([
  ['fleet', cloudfleet, '/limits/cpu'],
  ['aks-vng', spot, '/nodeCountLimits/maxCount'],
])('a list of %s keeps its fingerprint until something in it changes', async (id, provider, limit) => {
  const kind = (await connectToSandbox(provider).kinds()).find(({ summary }) => summary.id === id);
  const [{ id: parent }] = await kind.parents();
  const first = await kind.listLazily(parent);
  expect((await kind.listLazily(parent)).fingerprint).toBe(first.fingerprint);

  const [current] = first.items();
  await (await kind.prepareUpdate(current, setAt(current.document, limit, 321), {})).send();
  expect((await kind.listLazily(parent)).fingerprint).not.toBe(first.fingerprint);
});
