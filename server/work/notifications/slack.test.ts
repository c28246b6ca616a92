import { expect, it } from 'vitest';
import { slackMessage } from './slack.ts';

const resource = { connection: 'prod', kind: 'pool', parent: '-', id: 'web', name: 'web', cluster: 'shop' };
const saved = { resource, actor: 'ops', action: 'update', paths: ['/size'], pathCount: 1 };
const change = { id: '1', title: 'Allow Arm', author: 'ops', items: { applied: 2, failed: 1 } };
const textsOf = ({ blocks }) => blocks.flatMap((block) => block.text ?? block.elements);
const linesOf = (type, data) => textsOf(slackMessage({ type, timestamp: '', data })).map(({ text }) => text);

it.each([
  ['resource.saved', { ...saved, note: 'Sale' }, ['ops changed web (pool) in shop', 'Sale', 'Fields: /size']],
  ['resource.saved', { ...saved, action: 'roll' }, ['ops ran roll on web (pool) in shop']],
  [
    'resource.changed_elsewhere',
    { ...saved, actor: null, action: 'delete' },
    ['web (pool) in shop was deleted outside Fleetform'],
  ],
  [
    'resource.failing',
    { resource, status: 'Degraded' },
    ['web (pool) in shop is failing', 'Status: Degraded'],
  ],
  ['change.stopped', { change, actor: null }, ['"Allow Arm" was stopped', 'Resources: 2 applied, 1 failed']],
])('puts %s into words', (type, data, lines) => expect(linesOf(type, data)).toEqual(lines));

it('keeps what people wrote out of the markup', () => {
  const words = '<!channel> *now*\n<https://elsewhere.invalid|here> &lt;';
  const url = 'https://fleetform.invalid/changes/1';
  const data = { change: { ...change, title: words }, actor: words, reason: words, url };
  const message = slackMessage({ type: 'change.rejected', timestamp: '', data });
  const texts = textsOf(message);
  expect(texts.filter(({ type }) => type !== 'plain_text').map(({ text }) => text)).toEqual([
    `<${url}|Open in Fleetform>`,
  ]);
  expect(texts[1].text).toBe('&lt;!channel&gt; *now* &lt;https://elsewhere.invalid|here&gt; &amp;lt;');
  expect(message).toMatchObject({ mrkdwn: false, text: expect.not.stringMatching(/[<>\n]/) });
});

it("stays within Slack's limit on a block", () => {
  const [, note] = linesOf('resource.saved', { ...saved, note: '&'.repeat(5000) });
  expect(note.length).toBeLessThanOrEqual(3000);
  expect(note).toMatch(/&amp;…$/);
});
