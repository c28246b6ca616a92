import type { Address } from '#core/address.ts';
import type { ChangeAction } from '#core/api/changes.ts';
import { proposeDenial, writeDenial } from '#server/base/access/access.ts';
import { canRead, roleAt, type Caller } from '#server/base/access/caller.ts';
import type { AuthConfig } from '#server/base/config/schema.ts';
import { forbidden, GatewayError } from '#server/base/gateway-error.ts';
import { callerOf } from '#server/base/sign-in/oidc.ts';
import { withinKey } from '#server/base/sign-in/tokens.ts';
import {
  awaitsApproval,
  hasEnded,
  lacksApproval,
  type ChangeRecord,
  type ChangeHead,
  type Item,
} from './record.ts';
import type { ChangeSources } from './sources.ts';

/** What an item needs rights over. A create needs its whole place, as it does when it is written directly. */
export function targetOf({ address, action }: Pick<Item, 'address' | 'action'>): Partial<Address> {
  return action === 'create' ? { ...address, id: undefined } : address;
}

export const maySee = (caller: Caller, { items }: ChangeRecord): boolean =>
  items.every((item) => canRead(caller, targetOf(item)));

const plain = (subject: string): string => subject.normalize('NFKC').trim().toLowerCase();

export const isAuthor = (caller: Caller, { author }: ChangeHead): boolean =>
  plain(caller.subject) === plain(author.subject);

/** What is left of a stored caller's grants under today's configuration. */
export function asOfNow({ keys, oidc, mode }: AuthConfig, caller: Caller): Caller {
  const { subject, key, groups, via } = caller;
  if (groups) return { ...caller, grants: oidc ? callerOf(oidc, { subject, groups }).grants : [] };
  if (via === 'local' && mode !== 'local') return { ...caller, grants: [] };
  if (key === undefined) return caller;
  const signer = keys.find(({ id }) => id === key);
  return { ...caller, grants: signer ? caller.grants.flatMap((grant) => withinKey(signer, grant)) : [] };
}

function firstDenial(
  items: Item[],
  denialAt: (target: Partial<Address>) => string | undefined,
): GatewayError | undefined {
  for (const item of items) {
    const denial = denialAt(targetOf(item));
    if (denial !== undefined) return forbidden(denial);
  }
  return undefined;
}

/** Whoever holds a key can sign any subject, so two of its subjects are not known to be two people. */
function ownApproval({ keys }: AuthConfig, caller: Caller, head: ChangeHead): GatewayError | undefined {
  if (isAuthor(caller, head)) return forbidden('Nobody approves their own change. Ask another editor.');
  const shared = keys.find(({ id }) => id === caller.key && id === head.author.key);
  if (!shared || shared.trustSubjects) return undefined;
  return forbidden(
    `The key "${shared.id}" signed for both you and the author, and could sign for anyone. Sign in to Fleetform itself to approve, or have trustSubjects set on that key.`,
  );
}

const wrongState = (message: string): GatewayError => new GatewayError('wrong-state', message);

/** Why the caller cannot do each thing with a change now. The routes and the answers' `denied` both come from here. */
export function refusalsOf(
  { connections, config }: Pick<ChangeSources, 'config' | 'connections'>,
  caller: Caller,
  record: ChangeRecord,
): Partial<Record<ChangeAction, GatewayError>> {
  const { head, items } = record;
  const check = (denialOf: typeof writeDenial, among: Item[]): GatewayError | undefined =>
    firstDenial(among, (target) =>
      connections.has(target.connection ?? '')
        ? denialOf(connections, caller, target)
        : `The connection "${target.connection}" is no longer configured.`,
    );
  const cannotWrite = check(writeDenial, items);
  // Ending a change writes nothing, so a connection that is read-only or gone does not stand in the way.
  const cannotEnd = items.every((item) => roleAt(caller, targetOf(item)) === 'editor')
    ? undefined
    : cannotWrite;
  const mayWithdraw =
    isAuthor(caller, head) && items.every((item) => roleAt(caller, targetOf(item)) !== 'viewer');

  const when = (condition: boolean, message: string): GatewayError | undefined =>
    condition ? wrongState(message) : undefined;
  const ended = when(hasEnded(head), `This change has been ${head.state}.`);
  const applying = when(head.state === 'applying', 'This change is being applied. Stop it first.');
  const inGit = when(head.state === 'in-git', 'This change waits for its pull requests.');
  const hasApproved = head.approvals.some(({ by }) => by.subject === caller.subject);
  const unapproved = awaitsApproval(record)
    ? new GatewayError('approval-required', 'This change needs an approval first.')
    : undefined;

  return {
    approve:
      cannotWrite ??
      ownApproval(config.auth, caller, head) ??
      ended ??
      applying ??
      inGit ??
      when(hasApproved && !items.some(lacksApproval), 'You have approved this change as it is.'),
    reject: (mayWithdraw ? undefined : cannotEnd) ?? ended ?? applying,
    apply:
      cannotWrite ??
      ended ??
      when(head.state === 'applying', 'This change is being applied.') ??
      inGit ??
      unapproved,
    stop: cannotEnd ?? when(head.state !== 'applying', 'This change is not being applied.'),
    revert:
      check(proposeDenial, items) ??
      applying ??
      when(
        items.some(({ status }) => status === 'sent'),
        'An item is still being written. Try again in a moment.',
      ) ??
      when(!items.some(({ status }) => status === 'applied'), 'None of its items has been applied.'),
  };
}
