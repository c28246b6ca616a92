import { Persona } from '#core/api/connections.ts';
import { forbidden } from '../gateway-error.ts';
import { highestRole, lowerRole, type Caller } from './caller.ts';

type Sandboxes = { all: { sandbox: boolean }[] };

/** The sandbox's other people. Whoever could be them could approve their own change, so nothing real may be in reach. */
export const SANDBOX_SUBJECTS = { proposer: 'shop-team', approver: 'platform-team' };

/** Whom this caller may ask to be treated as. */
export function personasFor({ all }: Sandboxes, caller: Caller): Persona[] {
  const isPlay = all.length > 0 && all.every(({ sandbox }) => sandbox);
  return isPlay && highestRole(caller.grants) === 'editor' ? Persona.options : ['viewer'];
}

/** The caller as `Fleetform-View-As` asks. No persona has a right that the caller lacks. */
export function viewedAs(connections: Sandboxes, caller: Caller, header: string | undefined): Caller {
  const persona = Persona.safeParse(header).data;
  if (persona === undefined || caller.via === 'nothing') return caller;
  if (!personasFor(connections, caller).includes(persona))
    throw forbidden(
      `Only an editor can view as the ${persona}, and only where every connection is a sandbox.`,
    );
  const most = persona === 'approver' ? 'editor' : persona;
  return {
    ...caller,
    subject: persona === 'viewer' ? caller.subject : SANDBOX_SUBJECTS[persona],
    grants: caller.grants.map(({ role, scope }) => ({ role: lowerRole(role, most), scope })),
    viewing: { as: persona, really: caller },
  };
}
