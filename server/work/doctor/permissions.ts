import { groupBy } from '#core/machines/collections.ts';
import type { Permission } from '#providers/kit/diagnosis.ts';
import { notChecked, ok, type Check } from './report.ts';

/** One line for each resource, as a role's rule has it. */
const linesOf = (permissions: Permission[]): string[] =>
  [...groupBy(permissions, ({ resource }) => resource)].map(
    ([resource, same]) => `${same.map(({ verb }) => verb).join(', ')} ${resource}`,
  );

/** Those that cost the same feature are reported together. */
export function permissionChecks(permissions: Permission[]): Check[] {
  const having = (...held: Permission['held'][]): Permission[] =>
    permissions.filter((each) => held.includes(each.held));
  const [granted, unknown] = [having('yes'), having('unknown')];
  const total = permissions.length;

  const lacking = [...groupBy(having('no', 'partly'), ({ held, without }) => held + without).values()].map(
    (same): Check => {
      const [{ held, without, isEssential }] = same;
      return {
        status: held === 'no' && isEssential ? 'failed' : 'warning',
        subject: held === 'no' ? 'Missing permission' : 'Limited permission',
        summary:
          held === 'no'
            ? without
            : `Held in some places only. In the others, ${without.replace(/^./, (first) => first.toLowerCase())}`,
        permissions: linesOf(same),
      };
    },
  );
  const share = granted.length === total ? `All ${total}` : `${granted.length} of the ${total}`;
  return [
    ...(granted.length > 0 ? [ok('Permissions', `${share} that Fleetform uses here are granted.`)] : []),
    ...lacking,
    ...(unknown.length > 0
      ? [notChecked('Permissions', `Not checked: asking about ${unknown.length} of ${total} got no answer.`)]
      : []),
  ];
}
