import { z } from 'zod';
import { KindSummary } from './kinds.ts';
import { State } from './resources.ts';

/** From the fewest rights to the most. */
export const Role = z.enum(['viewer', 'proposer', 'editor']).meta({ id: 'Role' });
export type Role = z.infer<typeof Role>;

/** The values of `Fleetform-View-As`. The approver is a second editor. */
export const Persona = z.enum(['viewer', 'proposer', 'approver']);
export type Persona = z.infer<typeof Persona>;

export const Session = z
  .object({
    subject: z.string(),
    role: Role,
    scopes: z.array(z.string()),
    mode: z.enum(['local', 'token', 'oidc']),
    via: z
      .enum(['local', 'token', 'cookie'])
      .optional()
      .describe('What vouched for the caller. Only a cookie can be signed out of'),
    sandbox: z.boolean().describe('At least one connection is an imitation'),
    caller: z
      .string()
      .describe(
        'Stands for the subject and its grants. A request that sends it as `Fleetform-Caller` is refused to anyone else',
      ),
    viewingAsViewer: z
      .boolean()
      .describe('An editor who has asked, with `Fleetform-View-As`, to be treated as a viewer'),
    viewingAs: Persona.optional(),
    personas: z.array(Persona).describe('What the caller may send as `Fleetform-View-As`'),
    canResetSandbox: z.boolean(),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof Session>;

export const ConnectionSummary = z
  .object({
    id: z.string(),
    provider: z.string(),
    providerTitle: z.string(),
    sandbox: z.boolean(),
    readOnly: z.boolean(),
    health: z.object({
      state: z.enum(['ok', 'loading', 'degraded', 'down']),
      message: z.string().optional(),
      checkedAt: z.string().optional(),
    }),
    kinds: z.array(
      KindSummary.extend({
        counts: z
          .partialRecord(State, z.number())
          .describe('The resources that the caller may see, by state'),
        createDenied: z
          .string()
          .optional()
          .describe('Why the caller cannot create one anywhere in this connection'),
      }),
    ),
  })
  .meta({ id: 'ConnectionSummary' });
export type ConnectionSummary = z.infer<typeof ConnectionSummary>;
