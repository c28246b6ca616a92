import type { Condition, Effect } from '#core/schema/annotations.ts';
import { cronRule } from '#core/validation/cron.ts';
import { impact } from '../../../kit/schema.ts';
import { entries, offering } from '../notes.ts';
import { note, type Note, type Notes } from '../overlay.ts';

/** A pool of fixed size is never consolidated. */
const SCALES: Condition = { field: '/spec/replicas', is: [null] };
const WAIT_ENDS: Condition = { field: '/spec/disruption/consolidateAfter', isNot: ['Never'] };
const MOVES_PODS: Condition = { field: '/spec/disruption/consolidationPolicy', isNot: ['WhenEmpty'] };

/** Karpenter moves pods to save money. */
export const CONSOLIDATES = [SCALES, WAIT_ENDS, MOVES_PODS];

/** Karpenter looks for work every ten seconds, and only it knows which nodes it will pick. */
export const evicting = (effect: Effect): Effect & { impact: 'running-nodes' } => ({
  impact: 'running-nodes',
  evicts: true,
  partial: true,
  otherwise: 'none',
  ...effect,
});

function loosening(effect: Effect): Note {
  const { impact: level, ...rest } = evicting(effect);
  return impact(level, rest);
}

const EAGER: Effect = {
  while: [SCALES, WAIT_ENDS],
  note: 'Karpenter may at once drain nodes whose pods would fit on fewer or cheaper ones.',
};

export const disruptionNotes: Notes = {
  '/consolidationPolicy': note('Consolidation', 'When Karpenter may remove or swap a node to save money.', {
    ...loosening({
      ...EAGER,
      from: ['WhenEmpty'],
      also: [evicting({ ...EAGER, from: ['Balanced'], to: ['WhenEmptyOrUnderutilized'] })],
    }),
    ui: {
      widget: 'tradeoff',
      options: [
        {
          value: 'WhenEmptyOrUnderutilized',
          label: 'Cost',
          description: 'Moves pods whenever fewer or cheaper nodes would do.',
        },
        {
          value: 'Balanced',
          label: 'Balanced',
          description: 'Moves pods only when the saving is worth the disturbance.',
        },
        { value: 'WhenEmpty', label: 'Stability', description: 'Removes a node only once it is empty.' },
      ],
    },
  }),
  '/consolidateAfter': note(
    'Consolidate after',
    'How long a node is left alone after its pods change: 30s, 5m, 1h or Never.',
    {
      ...loosening({
        when: 'shortened',
        while: [SCALES],
        comparedAs: 'duration',
        note: 'Nodes that have already waited this long may be consolidated at once.',
      }),
      ui: {
        patternHint: 'Write it like 30s, 5m or 1h30m, or Never.',
        notes: [{ value: 'Never', note: 'Nodes are never consolidated, even when empty.' }],
      },
    },
  ),
  '/budgets': entries(
    'Disruption budgets',
    'How many nodes may be taken away at once. The tightest active budget wins.',
    'budget',
    {
      ui: { whenUnset: '10% of the nodes, at any time' },
      ...loosening({
        when: 'budgets-loosened',
        comparedAs: 'unordered',
        note: 'Drift and consolidation that the old budgets held back may go ahead at once.',
      }),
    },
  ),
  '/budgets/*': { ui: { order: ['nodes', 'reasons', 'schedule', 'duration'] } },
  '/budgets/*/nodes': note('Nodes at once', 'A number, or a share such as 10%.', {
    ui: {
      patternHint: 'Write a whole number, or a share up to 100%.',
      notes: ['0', '0%'].map((value) => ({
        value,
        note: 'No node is disrupted while this budget is active.',
      })),
    },
  }),
  '/budgets/*/reasons': entries('Applies to', '', 'reason', { ui: { whenUnset: 'every reason' } }),
  '/budgets/*/reasons/*': offering([
    { value: 'Empty', description: 'Nodes without pods' },
    { value: 'Underutilized', description: 'Nodes whose pods would fit more cheaply' },
    { value: 'Drifted', description: 'Nodes that no longer match their definition' },
  ]),
  '/budgets/*/schedule': note('Starts', 'A cron schedule in UTC. It needs a duration.', {
    warnings: [
      cronRule(
        'robfig',
        'Karpenter cannot read this schedule, and then disrupts no node of the pool at any time.',
      ),
    ],
    ui: {
      widget: 'cron',
      cron: 'robfig',
      patternHint: 'Write five fields, such as 0 9 * * 1-5, or a name such as @daily.',
      whenUnset: 'always active',
    },
  }),
  '/budgets/*/duration': note('Lasts', 'Hours and minutes from each start, such as 8h or 1h30m.', {
    'x-effect': { comparedAs: 'duration' },
    ui: { patternHint: 'Write it like 8h or 1h30m.' },
  }),
};
