import type { Option } from '#core/schema/annotations.ts';
import type { Schema } from '#core/schema/types.ts';
import { labelKey, labelValue, taintEffects } from '../../kit/kubernetes-syntax.ts';
import { block, choice, flag, impact, integer, keyedBy, list, text, type More } from '../../kit/schema.ts';
import { mayEvict } from './effects.ts';
import { filledWhenEnabled, ordered } from './rules.ts';

/** A save does not replace nodes; a roll is a separate call. */
export const NEW_NODES = impact('new-nodes');
export const NO_IMPACT = impact('none');

export const groupName = text('Name', '', { minLength: 1, ui: { wide: true }, ...NO_IMPACT });

export const percent = (title: string, description: string, more: More = {}): Schema =>
  integer(title, description, {
    minimum: 0,
    maximum: 100,
    ...more,
    ui: { widget: 'percent', unit: '%', ...more.ui },
  });

export const seconds = (title: string, description: string, more: More = {}): Schema =>
  integer(title, description, { minimum: 0, ...more, ui: { unit: 'seconds', ...more.ui } });

/** A block whose fields are drawn as its parent's own. */
export const inline = (title: string, properties: Record<string, Schema>, more: More = {}): Schema =>
  block(title, '', properties, { ...more, ui: { inline: true, ...more.ui } });

export const spotShare = (description: string): Schema =>
  percent('Spot share', description, {
    ui: {
      notes: [
        { value: 0, note: 'Every node is on-demand.' },
        { value: 100, note: 'Every node is spot, and can be taken back at short notice.' },
      ],
    },
    ...impact('replaces-nodes', {
      note: 'Ocean keeps to this share, so over time it may swap running nodes between spot and on-demand.',
      likely: true,
      partial: true,
    }),
  });

export const drainingTimeout = (more: More): Schema =>
  seconds('Draining timeout', 'How long pods get to leave a node before it is shut down.', {
    minimum: 300,
    ...NO_IMPACT,
    ...more,
  });

const SCALES_DOWN = { impact: 'running-nodes', likely: true, evicts: true, partial: true } as const;

export function nodeLimits(low: string, high: string, defaults: { low?: More; high?: More } = {}): Schema {
  const properties = {
    [low]: integer('Minimum nodes', 'Ocean keeps at least this many running.', {
      minimum: 0,
      ...defaults.low,
      ...impact('new-nodes', {
        when: 'raised',
        otherwise: 'none',
        isNodeMinimum: true,
        note: 'Ocean starts nodes until the minimum is met.',
        also: [
          {
            ...SCALES_DOWN,
            when: 'reduced',
            note: 'Ocean may drain the nodes that only the old minimum kept.',
          },
        ],
      }),
    }),
    [high]: integer('Maximum nodes', 'Ocean starts no more than this many.', {
      minimum: 0,
      ...defaults.high,
      ui: { notes: [{ value: 0, note: 'Starts no nodes.' }] },
      ...impact('running-nodes', {
        when: 'lowered',
        otherwise: 'none',
        note: 'Ocean may drain the nodes that are over the new maximum.',
        likely: true,
        evicts: true,
        partial: true,
      }),
    }),
  };
  return inline('Node limits', properties, { 'x-kubernetes-validations': [ordered(low, high)] });
}

export const restrictScaleDown = flag(
  'Remove only empty nodes',
  'Ocean never moves workloads off a node in order to scale down.',
  impact('running-nodes', {
    when: 'switched-off',
    otherwise: 'none',
    note: 'Ocean may now drain underused nodes.',
    likely: true,
    evicts: true,
    partial: true,
  }),
);

const LESS_HEADROOM = mayEvict('With less headroom, Ocean may drain the nodes that it no longer needs.', {
  when: 'reduced',
});

const amount = (title: string, unit?: string): Schema =>
  integer(title, '', { 'x-advice': { minimum: 0 }, ...(unit && { ui: { unit } }), ...LESS_HEADROOM });

export function headrooms({ gpu = true, unitsRequired = false } = {}): Schema {
  const unit = {
    numOfUnits: amount('Units'),
    cpuPerUnit: amount('CPU per unit', 'millicores'),
    memoryPerUnit: amount('Memory per unit', 'MiB'),
    ...(gpu && { gpuPerUnit: amount('GPUs per unit') }),
  };
  return list(
    'Headroom',
    'Spare capacity kept ready, so that new workloads start without waiting for a node.',
    block('Headroom', '', unit, unitsRequired ? { required: ['numOfUnits'] } : {}),
    { ui: { itemName: 'headroom' }, ...impact('new-nodes', { note: 'Ocean scales to fit the headroom.' }) },
  );
}

export const autoHeadroom = integer('Automatic headroom', 'Spare capacity as a share of what is in use.', {
  minimum: 0,
  maximum: 200,
  ui: { unit: '%' },
  ...LESS_HEADROOM,
});

const DAY_AND_TIME = '(Mon|Tue|Wed|Thu|Fri|Sat|Sun):([01]\\d|2[0-3]):[0-5]\\d';

export const timeWindow = (title: string, description = '', more: More = {}): Schema =>
  text(title, description, {
    'x-advice': { pattern: `^${DAY_AND_TIME}-${DAY_AND_TIME}$` },
    ...more,
    ui: { widget: 'time-window', patternHint: 'Write it like Sat:08:00-Sun:08:00.', ...more.ui },
  });

export function shutdownHours(more: More = {}, place = 'group'): Schema {
  const shutsDown = { note: `Every node of the ${place} is shut down during these hours.`, evicts: true };
  return block(
    'Shutdown hours',
    `Weekly windows, in UTC, during which the ${place} runs no nodes.`,
    {
      isEnabled: flag(
        'Shut down on a schedule',
        '',
        impact('running-nodes', { ...shutsDown, to: [true], otherwise: 'none' }),
      ),
      timeWindows: list('Windows', '', timeWindow('Window'), {
        ui: { itemName: 'window' },
        ...impact('running-nodes', { ...shutsDown, when: 'extended', otherwise: 'none' }),
      }),
    },
    {
      ui: { widget: 'switched', switch: 'isEnabled' },
      'x-kubernetes-validations': [filledWhenEnabled('timeWindows', 'Add at least one window.')],
      ...impact('running-nodes', shutsDown),
      ...more,
    },
  );
}

interface TaintRules {
  title?: string;
  description?: string;
  effects?: Option[];
  key?: Schema;
  required?: string[];
}

export function taints(rules: TaintRules = {}, more: More = NEW_NODES): Schema {
  const { title = 'Taints', description = 'Keep away the pods that do not tolerate them.' } = rules;
  const taint = {
    key: text('Key', '', { 'x-advice': labelKey, ...rules.key }),
    value: text('Value', '', { 'x-advice': labelValue }),
    effect: choice('Effect', '', rules.effects ?? taintEffects),
  };
  return list(
    title,
    description,
    block('Taint', '', taint, { required: rules.required ?? ['key', 'effect'] }),
    {
      ...keyedBy('key', 'effect'),
      ...more,
      ui: { itemName: 'taint' },
    },
  );
}

/** A list's item of a key and a value, in that order. */
export function pair(title: string, fields: Record<string, Schema>, required: string[]): Schema {
  const hinted = Object.entries(fields).map(([name, field], index) => [
    name,
    { ...field, 'x-ui': { placeholder: index === 0 ? 'key' : 'value' } },
  ]);
  return block(title, '', Object.fromEntries(hinted), { required, ui: { widget: 'pair' } });
}

/** Several paths with one prefix, such as the fields of a block that a section draws. */
export const within = (parent: string, ...keys: string[]): string[] => keys.map((key) => `${parent}/${key}`);

/** A setting that few need, edited as YAML and checked by Spot alone. */
export const asYaml = (title: string): Schema => ({ title, 'x-ui': { widget: 'yaml' } });
