import type { Plan } from '#core/api/writes.ts';

/** A direct write's plan, with its owner's warning fitted to a review that offers a pull request too. */
export const withOwnerAdvice = (plan: Plan, reword: (warning: string) => string): Plan => ({
  ...plan,
  notices: plan.notices.map((notice) =>
    notice.title.startsWith('Managed by') ? { ...notice, message: reword(notice.message) } : notice,
  ),
});
