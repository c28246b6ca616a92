import { entries, offering } from '../notes.ts';
import { note, type Notes } from '../overlay.ts';

export const disruptionNotes: Notes = {
  '/consolidationPolicy': note('Consolidation', 'When Karpenter may remove or swap a node to save money.', {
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
    { ui: { whenUnset: '10% of the nodes, at any time' } },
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
    ui: {
      widget: 'cron',
      patternHint: 'Write five fields, such as 0 9 * * 1-5, or a name such as @daily.',
      whenUnset: 'always active',
    },
  }),
  '/budgets/*/duration': note('Lasts', 'Hours and minutes from each start, such as 8h or 1h30m.', {
    ui: { patternHint: 'Write it like 8h or 1h30m.' },
  }),
};
