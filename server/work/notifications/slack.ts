import { counted } from '#core/form/words.ts';
import { own, type JsonObject } from '#core/json.ts';
import type { NotificationEvent } from './events.ts';

/** Slack takes 3,000 characters in a block, and escaping can make five of one. */
const LONGEST_LINE = 590;
const MOST_PATHS = 8;

const VERBS = { create: 'created', update: 'changed', delete: 'deleted' };

/** What happened, and then the details. */
function linesOf({ type, data }: NotificationEvent): (string | undefined)[] {
  if ('change' in data) {
    const { change, actor, reason } = data;
    const verb = type.replace('change.', '');
    const items = Object.entries(change.items).map(([state, count]) => `${count} ${state}`);
    return [
      actor ? `${actor} ${verb} "${change.title}"` : `"${change.title}" was ${verb}`,
      reason,
      change.state === 'proposed' ? 'It waits for an approval.' : undefined,
      `Resources: ${items.join(', ')}`,
    ];
  }
  const { name, kind, cluster } = data.resource;
  const resource = `${name} (${kind}) in ${cluster}`;
  if ('status' in data) return [`${resource} is failing`, `Status: ${data.status}`];
  const { actor, action, note, paths, pathCount } = data;
  const verb = own(VERBS, action) ?? `ran ${action} on`;
  const more = pathCount > MOST_PATHS ? ` and ${counted(pathCount - MOST_PATHS, 'other')}` : '';
  return [
    actor ? `${actor} ${verb} ${resource}` : `${resource} was ${verb} outside Fleetform`,
    note,
    action === 'update' && pathCount > 0
      ? `Fields: ${paths.slice(0, MOST_PATHS).join(', ')}${more}`
      : undefined,
  ];
}

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** One line, so that a name cannot pass for a second message. */
function asText(line: string): string {
  const characters = Array.from(line.replaceAll(/\s+/g, ' '));
  return escaped(characters.slice(0, LONGEST_LINE).join('') + (characters.length > LONGEST_LINE ? '…' : ''));
}

/** Slack has no escape for `*` or `_`, so people's words go only where it reads no markup. */
export function slackMessage(event: NotificationEvent): JsonObject {
  const [headline = '', ...details] = linesOf(event).flatMap((line) => (line?.trim() ? asText(line) : []));
  const plain = (text: string): JsonObject => ({ type: 'plain_text', text, emoji: false });
  const { url } = event.data;
  const link = url ? [{ type: 'mrkdwn', text: `<${escaped(url)}|Open in Fleetform>`, verbatim: true }] : [];
  return {
    text: headline,
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: 'section', text: plain(headline) },
      ...[...details.map(plain), ...link].map((element) => ({ type: 'context', elements: [element] })),
    ],
  };
}
