// What deleting an AWS Elastigroup can destroy beyond its instances.
import type { JsonObject } from '#core/json.ts';
import { listed } from '#core/machines/constraints.ts';
import { setAt } from '#core/pointer.ts';
import { block } from '../../kit/schema.ts';
import type { Deletion } from '../account-kind.ts';
import { onOff } from '../options.ts';

const DESTRUCTIBLE = [
  { option: 'deleteVolumes', what: 'kept volumes', path: '/statefulDeallocation/shouldDeleteVolumes' },
  { option: 'deleteSnapshots', what: 'snapshots', path: '/statefulDeallocation/shouldDeleteSnapshots' },
  {
    option: 'deleteImages',
    what: 'images of root volumes',
    path: '/statefulDeallocation/shouldDeleteImages',
  },
  {
    option: 'deleteNetworkInterfaces',
    what: 'kept network interfaces',
    path: '/statefulDeallocation/shouldDeleteNetworkInterfaces',
  },
  { option: 'deleteBackups', what: 'AMI backups', path: '/amiBackup/shouldDeleteImages' },
];

export const deleteOptions = block(
  'Delete',
  '',
  Object.fromEntries(
    DESTRUCTIBLE.map(({ option, what }) => [option, onOff(`Also delete its ${what}`, '', false)]),
  ),
);

/** Every flag is sent, since Spot deletes network interfaces unless it is told not to. */
export function deletionWith(options: JsonObject): Deletion {
  const named = (isChosen: boolean): string =>
    listed(
      DESTRUCTIBLE.filter(({ option }) => (options[option] === true) === isChosen).map(({ what }) => what),
      'and',
      Infinity,
    );
  const [destroyed, kept] = [named(true), named(false)];
  const note = [
    "The group's instances are terminated.",
    destroyed && `Its ${destroyed} are deleted for good.`,
    kept && `Any ${kept} stay in AWS.`,
  ];
  return {
    body: DESTRUCTIBLE.reduce<JsonObject>(
      (body, { option, path }) => setAt(body, path, options[option] === true),
      {},
    ),
    effect: { impact: 'replaces-nodes', note: note.filter(Boolean).join(' ') },
  };
}
