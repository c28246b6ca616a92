import { z } from 'zod';
import { addressPath, NO_PARENT } from '#core/address.ts';
import type { KindDescription } from '#core/api/kinds.ts';
import { isError } from '#core/issue.ts';
import { hide } from '#core/secrets.ts';
import { createValidator } from '#core/validation/validate.ts';
import { denialsWithin } from '../auth/access.ts';
import { canBrowse, hiddenFrom } from '../auth/caller.ts';
import { notFound, ProblemError } from '../http/problem.ts';
import { jsonObject, KIND_PATH, route, type Route } from '../http/route.ts';
import { maskHints } from '../resources/mask.ts';

const parentQuery = z.strictObject({ parent: z.string().optional() });

export const kindRoutes: Route[] = [
  route({
    method: 'GET',
    path: KIND_PATH,
    summary: "Describe a kind: its schema, a parent's hints, its actions and starters",
    access: 'browse',
    query: parentQuery.loose(),
    responses: { 200: 'The description' },
    async handle({
      services: { connections, estate },
      caller,
      params,
      query: { parent },
    }): Promise<KindDescription> {
      const place = { ...params, parent };
      const kind = await connections.kind(params);
      const description = await estate.shared.ask(addressPath(place), 'describe', () =>
        kind.describe(parent),
      );
      const { schema, hints, denied } = description;
      return {
        ...kind.summary,
        ...description,
        choosesMachines: kind.machines !== undefined,
        hints: maskHints(schema, hints, hiddenFrom(caller, place)),
        denied: { ...denied, ...denialsWithin(connections, caller, place) },
      };
    },
  }),
  route({
    method: 'GET',
    path: `${KIND_PATH}/parents`,
    summary: 'List the clusters or namespaces that hold a kind',
    access: 'browse',
    responses: { 200: '{items}' },
    async handle({ services: { connections, estate }, caller, params }) {
      const kind = await connections.kind(params);
      const parents = await estate.shared.ask(addressPath(params), 'parents', () => kind.parents());
      return { items: parents.filter(({ id }) => canBrowse(caller, { ...params, parent: id })) };
    },
  }),
  route({
    method: 'POST',
    path: `${KIND_PATH}/starters/:name`,
    summary: 'Make a draft from something that the provider already has. Nothing is written',
    access: 'write',
    query: parentQuery,
    body: z.strictObject({ parameters: jsonObject.optional() }),
    responses: { 200: '{draft}' },
    async handle({ services, params, query: { parent = NO_PARENT }, body: { parameters = {} } }) {
      const kind = await services.connections.kind(params);
      const { schema, starters } = await kind.describe(parent);
      const starter = starters.find(({ name }) => name === params.name);
      if (!starter || !kind.start) throw notFound(`This kind has no starter "${params.name}".`);
      const issues = createValidator(starter.parameters)(parameters).filter(isError);
      if (issues.length > 0)
        throw new ProblemError(422, 'invalid', 'The parameters are not valid.', { issues });
      const draft = await kind.start(parent, starter.name, parameters);
      return { draft: hide(schema, draft, 'secrets').document };
    },
  }),
];
