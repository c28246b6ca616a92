import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Importer } from './importer.ts';

const fleet = 'id: a\nscalingProfile: aggressive\n';

// Each reader's process takes seconds to start from source.
const shared = new Importer();
afterAll(() => shared.close());
const read = (text) => shared.read(Buffer.from(text));

function start(limits) {
  const importer = new Importer(limits);
  onTestFinished(() => importer.close());
  return (text) => importer.read(Buffer.from(text));
}

test('a file that fills the memory is refused, and the one behind it is read', async () => {
  const read = start({ seconds: 60, heapMegabytes: 100 });
  expect(await Promise.all([read(`${fleet}x: [${'1,'.repeat(2e6)}]`), read(fleet)])).toMatchObject([
    { refusal: { message: 'The file takes too much memory to read. Import a part of it.' } },
    { drafts: [{ name: 'a', kindPath: 'cloudfleet/fleet' }] },
  ]);
});

test('a file that is not read in time is refused', async () => {
  const read = start({ seconds: 0, heapMegabytes: 384 });
  expect(await read(fleet)).toMatchObject({ refusal: { message: expect.stringMatching(/not read within/) } });
});

test('offers 5,000 definitions, and refuses one more at its line', async () => {
  const manifests = (count) => 'apiVersion: a/v1\n---\n'.repeat(count);
  expect((await read(manifests(5000))).drafts).toHaveLength(5000);
  expect(await read(manifests(5001))).toMatchObject({
    refusal: { line: 10_001, message: expect.stringMatching(/more than 5,000 definitions/) },
  });
});

test('a key named __proto__ stays a key on its way back', async () => {
  const { drafts } = await read('{"apiVersion": "a/v1", "spec": {"__proto__": {"a": 1}}}');
  expect(JSON.stringify(drafts[0].document.spec)).toBe('{"__proto__":{"a":1}}');
});

test('is busy while 50 MB wait, and skips the files of callers who have left', async () => {
  const importer = new Importer();
  onTestFinished(() => importer.close());
  const file = Buffer.alloc(5 * 2 ** 20, 'a');
  const answers = Array.from({ length: 10 }, () => importer.read(file, AbortSignal.abort()));
  expect(importer.isBusy).toBe(true);
  expect(await Promise.all(answers)).toMatchObject(
    Array(10).fill({ refusal: { message: 'The request was withdrawn.' } }),
  );
  expect(importer.isBusy).toBe(false);
});
