// The options of a write that Spot takes as query parameters.
import type { Json, JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { block, flag, integer, type More } from '../kit/schema.ts';
import type { Prepared } from '../provider.ts';
import { declaredPart } from './wire.ts';

/** An option or a parameter that is on or off. It is never stored, so it has no third state. */
export const onOff = (title: string, description: string, usual: boolean, ui?: More['ui']): Schema =>
  flag(title, description, { default: usual, ui: { widget: 'on-off', ...ui } });

export const initialNodeOptions = block('Create', '', {
  initialNodes: integer('Nodes to start now', '', {
    minimum: 0,
    ui: { whenUnset: 'only when pods need them' },
  }),
});

export const tagOptions = block('Update', '', {
  autoApplyTags: onOff('Apply tag changes to running nodes', 'Otherwise only new nodes get them.', false, {
    showWhenChanged: ['/tags', '/compute/launchSpecification/tags'],
  }),
});

export const terminateNodes = onOff('Drain and terminate its nodes', '', false);

export const forceDelete = onOff(
  'Delete even if it is the last group',
  'A cluster whose own settings are only a template can then start no nodes.',
  false,
);

export function queryOf(schema: Schema | undefined, options: JsonObject): Record<string, string> {
  const given = Object.entries(declaredPart(schema, options));
  return Object.fromEntries(given.map(([name, value]) => [name, JSON.stringify(value)]));
}

/** What Spot acts on by itself to decide how many nodes run. A roll adds nothing to these. */
const SCALING = [
  ...['/nodeCountLimits', '/autoScale', '/scheduling'].flatMap((path) => [
    path,
    `/virtualNodeGroupTemplate${path}`,
  ]),
  '/resourceLimits',
  '/capacity',
  '/autoScaler',
  '/security',
];

export const needingNoRoll = (options: JsonObject, tags: Pointer): Pointer[] =>
  options.autoApplyTags === true ? [...SCALING, tags] : SCALING;

export function retagging(options: JsonObject, changedTags: Json | undefined): Prepared<void>['effect'] {
  if (options.autoApplyTags !== true || changedTags === undefined) return undefined;
  return { impact: 'running-nodes', note: 'Running nodes get the new tags at once.' };
}
