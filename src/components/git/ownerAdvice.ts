import type { Plan } from '#core/api/writes.ts';

/** A direct write's plan, for a review that offers a pull request too: its owner's warning is reworded, or dropped. */
export const withOwnerAdvice = (plan: Plan, reword: (warning: string) => string | undefined): Plan => ({
  ...plan,
  notices: plan.notices.flatMap((notice) => {
    const message = notice.title.startsWith('Managed by') ? reword(notice.message) : notice.message;
    return message === undefined ? [] : { ...notice, message };
  }),
});
