import type { Schema } from '#core/schema/types.ts';
import { cronRule } from '#core/validation/cron.ts';
import { text } from '../../kit/schema.ts';

/** What only some crons read: a sixth or seventh field, the marks L, W and #, or a range that ends on Sunday. */
const OTHER_DIALECT = String.raw`(?i)^\s*\S+(\s+\S+){5,6}\s*$|[\s,\d](L|LW|W)([\s,]|$)|#|-sun`;

const unix = cronRule('unix', 'Spot takes Unix cron.');

/** Spot documents Unix cron, and may read more. So another dialect only warns. */
export const cron = (title: string): Schema =>
  text(title, '', {
    minLength: 1,
    ui: { widget: 'cron', cron: 'unix' },
    'x-kubernetes-validations': [
      { ...unix, severity: 'warning' },
      { ...unix, rule: `${unix.rule} || self.matches(${JSON.stringify(OTHER_DIALECT)})` },
    ],
  });
