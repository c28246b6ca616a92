// Where a definition from a file belongs. The wrong cluster would give a plan that looks right, so nothing is guessed in silence.
import { NO_PARENT, segments, type Place } from '#core/address.ts';
import type { Parent } from '#core/api/kinds.ts';
import type { ListItem } from '#core/api/resources.ts';
import { allPages } from '#providers/kit/pages.ts';
import type { Definition } from '#server/work/code/import/definition.ts';
import { nameOf } from '#server/work/code/import/file.ts';
import type { GatewayClient, Target } from '../gateway-client.ts';

/** One definition cannot be planned. The others still are. */
export class NotPlanned extends Error {
  override readonly name = 'NotPlanned';
}

export interface Candidate {
  definition: Definition;
  target: Target;
}

const parentsOf = async (client: GatewayClient, { connection, kind }: Target): Promise<Parent[]> =>
  (await client.get(`kinds/${segments(connection, kind)}/parents`)).items;

const matching = (parents: Parent[], wanted: string): Parent[] =>
  parents.some(({ id }) => id === wanted)
    ? parents.filter(({ id }) => id === wanted)
    : parents.filter(({ name }) => name === wanted);

/** Without the connections that lack the cluster which the file, or else `--parent`, names. */
export async function narrowed(
  client: GatewayClient,
  candidates: Candidate[],
  given?: string,
): Promise<Candidate[]> {
  if (candidates.length < 2) return candidates;
  const holds = await Promise.all(
    candidates.map(async ({ definition: { kind, parent = given }, target }) => {
      // A namespace does not tell clusters apart, and a connection that does not answer may have the cluster.
      if (!kind || parent === undefined) return true;
      return parentsOf(client, target).then(
        (parents) => matching(parents, parent).length > 0,
        () => true,
      );
    }),
  );
  return holds.includes(true) ? candidates.filter((_, index) => holds[index]) : candidates;
}

async function resourcesOf(
  client: GatewayClient,
  target: Target,
  parent: string | undefined,
): Promise<ListItem[]> {
  return allPages(`The list of ${target.connection}`, async (cursor) => {
    const query = { ...target, limit: '200', ...(parent && { parent }), ...(cursor && { cursor }) };
    const { items, nextCursor, loading, errors } = await client.get('resources', query);
    // With a part of the list missing, an update would be shown as a create.
    const cause = loading.includes(target.connection) ? 'It is still being read.' : errors[0]?.message;
    if (cause !== undefined) throw new NotPlanned(`What ${target.connection} holds is not known. ${cause}`);
    return { items, next: nextCursor };
  });
}

export interface Placement {
  place: Place;
  /** Absent for a new resource. */
  id?: string;
  remark?: string;
}

export async function placementOf(
  client: GatewayClient,
  { definition, target }: Candidate,
  given?: string,
): Promise<Placement> {
  const title = (await client.describe(target)).parentTitle?.toLowerCase();
  const wanted = definition.parent ?? given;
  const parents = title === undefined ? [] : await parentsOf(client, target);
  const choices = `Give --parent with one of: ${parents.map(({ id, name }) => (id === name ? id : `${id} (${name})`)).join(', ')}.`;
  let parent = title === undefined ? NO_PARENT : undefined;
  if (title !== undefined && wanted !== undefined) {
    const [first, second] = matching(parents, wanted);
    if (second) throw new NotPlanned(`Several have the name ${wanted}. ${choices}`);
    // Someone may write in a namespace without being allowed to list it.
    parent = first?.id ?? (definition.kind ? undefined : wanted);
    if (parent === undefined) throw new NotPlanned(`${target.connection} has no ${title} ${wanted}.`);
  }

  const resources = await resourcesOf(client, target, parent);
  const byId = resources.filter(({ id }) => id === definition.id);
  const [found, other] = byId.length > 0 ? byId : resources.filter(({ name }) => name === nameOf(definition));
  if (parent !== undefined) {
    if (other)
      throw new NotPlanned(
        'Several resources have this name. An import block, or a state, tells which it is.',
      );
    return { place: { ...target, parent }, id: found?.id };
  }
  const unsaid = `The file does not say which ${title} this is in.`;
  const only = found && !other ? found.parent : parents.length === 1 ? parents[0]?.id : undefined;
  if (only === undefined) throw new NotPlanned(`${unsaid} ${choices}`);
  const remark = `${unsaid} It is planned in the only one that ${found ? 'has this resource' : 'there is'}; --parent chooses another.`;
  return { place: { ...target, parent: only }, id: found?.id, remark };
}
