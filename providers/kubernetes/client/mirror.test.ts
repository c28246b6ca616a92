import { expect, it, vi } from 'vitest';
import { failure, status } from '../sandbox/replies.ts';
import { createApi } from './api.ts';
import { mirror } from './mirror.ts';

const named = (name: string) => ({ metadata: { name } });
const page = (names: string[], metadata: object) => Response.json({ items: names.map(named), metadata });

/** A watch that sends these events and stays open. */
function events(...sent: [string, object][]) {
  const text = sent.map(([type, object]) => `${JSON.stringify({ type, object })}\n`).join('');
  const bytes = new TextEncoder().encode(text);
  // Split in the middle of a line, as a network may.
  const chunks = [bytes.slice(0, 9), bytes.slice(9)];
  return new Response(
    new ReadableStream({ start: (stream) => chunks.forEach((chunk) => stream.enqueue(chunk)) }),
  );
}

function scripted(...replies: Response[]) {
  const queries: Record<string, string>[] = [];
  const fetch = async (url: string) => {
    queries.push(Object.fromEntries(new URL(url).searchParams));
    return replies.shift();
  };
  return { queries, api: createApi({ server: 'https://cluster.invalid', fetch }) };
}

it('lists every page, watches from their version, and lists again after a 410', async () => {
  const { api, queries } = scripted(
    page(['a'], { resourceVersion: '5', continue: 'next' }),
    page(['b'], { resourceVersion: '5', continue: '' }),
    events(['ERROR', status(410, 'Expired', 'too old')]),
    page(['b', 'c'], { resourceVersion: '9' }),
    events(
      ['BOOKMARK', { metadata: { resourceVersion: '10' } }],
      ['ADDED', named('d')],
      ['DELETED', named('b')],
    ),
  );
  const mirrored = mirror(api, ['things'], () => {});
  await vi.waitFor(
    () => expect(mirrored.rows()?.map(({ object }) => object.metadata.name)).toEqual(['c', 'd']),
    20_000,
  );
  expect(queries).toMatchObject([
    {},
    { continue: 'next' },
    { watch: '1', resourceVersion: '5' },
    {},
    { resourceVersion: '9' },
  ]);
  mirrored.stop();
  await vi.waitFor(() => expect(mirrored.rows()).toBeUndefined(), 20_000);
});

it('starts a list again when its pages expire', async () => {
  const { api } = scripted(
    page(['gone'], { continue: 'next' }),
    failure(410, 'Expired', 'too old'),
    page(['a'], {}),
  );
  expect(await api.items(['things'])).toEqual([named('a')]);
});

it('holds nothing while the account may list but not watch', async () => {
  const { api } = scripted(page(['a'], {}), failure(403, 'Forbidden', 'cannot watch'));
  const onChange = vi.fn();
  const mirrored = mirror(api, ['things'], onChange);
  await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 20_000);
  expect(mirrored.rows()).toBeUndefined();
  mirrored.stop();
});

it('ends a watch whose event has no end', async () => {
  const cancel = vi.fn();
  const endless = new ReadableStream({
    pull: (stream) => stream.enqueue(Buffer.alloc(2 ** 20, ' ')),
    cancel,
  });
  const mirrored = mirror(scripted(page(['a'], {}), new Response(endless)).api, ['things'], () => {});
  await vi.waitFor(() => expect(cancel).toHaveBeenCalled(), 20_000);
  expect(mirrored.rows()).toBeUndefined();
  mirrored.stop();
});
