import { z } from 'zod';
import { jsonObject, listOf } from '#core/api/common.ts';
import { KindDescription, Parent } from '#core/api/kinds.ts';
import { addressPath, NO_PARENT } from '#core/address.ts';
import { isError } from '#core/issue.ts';
import { visibleDocument } from '#core/redaction/documents.ts';
import { createValidator } from '#core/validation/validate.ts';
import type { Description } from '#providers/provider.ts';
import { denialsWithin, editsWithin } from '#server/base/access/access.ts';
import { canBrowse, canRead, hiddenFrom } from '#server/base/access/caller.ts';
import { notFound, GatewayError } from '#server/base/gateway-error.ts';
import { KIND_PATH, route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { parentResourceOf } from '#server/state/connections/parents.ts';
import { hasPolicies, type PolicySources } from '#server/work/policies/match.ts';
import { redactHints } from '#server/base/redaction/resource.ts';

const parentQuery = z.strictObject({ parent: z.string().optional() });

export const kindRoutes = ({ connections, estate, config }: PolicySources): Route[] => [
  route({
    method: 'GET',
    path: KIND_PATH,
    summary: "Describe a kind: its schema, a parent's hints, its actions and starters",
    access: 'browse',
    query: parentQuery.loose(),
    responses: { 200: KindDescription },
    async handle({ caller, params, query: { parent } }) {
      const place = { ...params, parent };
      const kind = await connections.kind(params);
      const describe = (within?: string): Promise<Description> =>
        estate.shared.ask(addressPath({ ...params, parent: within }), 'describe', () =>
          kind.describe(within),
        );
      const refusals = denialsWithin(connections, caller, place);
      // A parent's form offers what other resources there are called and hold. That is for someone who has to choose.
      const mayChoose =
        (refusals.update === undefined && editsWithin(caller, place)) ||
        canRead(caller, { connection: params.connection });
      // The index knows the cluster.
      const [description] = await Promise.all([describe(parent), estate.look([params.connection])]);
      const { schema, blank } = mayChoose ? description : await describe();
      const { denied } = description;
      const source = parent === undefined ? undefined : parentResourceOf(connections, { ...params, parent });
      const resource = source && canRead(caller, source) ? source : undefined;
      const hints = Object.fromEntries(
        Object.entries(description.hints).map(([path, hint]) => [path, { ...hint, resource }]),
      );
      return holdsNoSecret<KindDescription>({
        ...kind.summary,
        ...description,
        schema,
        blank,
        hasPolicies:
          parent !== undefined && hasPolicies({ connections, estate, config }, { ...params, parent }),
        cluster: parent && estate.clusters.of({ ...params, parent }).cluster,
        hasRollout: kind.rollout !== undefined,
        choosesMachines: kind.machines !== undefined,
        hints: redactHints(description.schema, hints, hiddenFrom(caller, place)),
        denied: { ...denied, ...refusals },
      });
    },
  }),
  route({
    method: 'GET',
    path: `${KIND_PATH}/parents`,
    summary: 'List the clusters or namespaces that hold a kind',
    access: 'browse',
    responses: { 200: listOf(Parent) },
    async handle({ caller, params }) {
      const kind = await connections.kind(params);
      const [parents] = await Promise.all([
        estate.shared.ask(addressPath(params), 'parents', () => kind.parents()),
        estate.look([params.connection]),
      ]);
      return {
        items: holdsNoSecret(
          parents
            .filter(({ id }) => canBrowse(caller, { ...params, parent: id }))
            .map(({ id, name, detail }) => ({
              id,
              name,
              detail,
              cluster: estate.clusters.of({ ...params, parent: id }).cluster,
            })),
        ),
      };
    },
  }),
  route({
    method: 'POST',
    path: `${KIND_PATH}/starters/:name`,
    summary: 'Make a draft from something that the provider already has. Nothing is written',
    access: 'propose',
    query: parentQuery,
    body: z.strictObject({ parameters: jsonObject.optional() }),
    responses: { 200: z.object({ draft: jsonObject }) },
    async handle({ caller, params, query: { parent = NO_PARENT }, body: { parameters = {} } }) {
      const kind = await connections.kind(params);
      const { schema, starters } = await kind.describe(parent);
      const starter = starters.find(({ name }) => name === params.name);
      if (!starter || !kind.start) throw notFound(`This kind has no starter "${params.name}".`);
      const issues = createValidator(starter.parameters)(parameters).filter(isError);
      if (issues.length > 0) throw new GatewayError('invalid', 'The parameters are not valid.', { issues });
      const draft = await kind.start(parent, starter.name, parameters);
      const level = hiddenFrom(caller, { ...params, parent });
      return { draft: holdsNoSecret(visibleDocument(schema, draft, level)) };
    },
  }),
];
