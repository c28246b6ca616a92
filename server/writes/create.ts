import { addressPath, type Place } from '#core/address.ts';
import type { SavedResource } from '#core/api/resources.ts';
import type { CreateBody } from '#core/api/writes.ts';
import { withImpact } from '#core/impact/assess.ts';
import { hide } from '#core/secrets.ts';
import { changesBetween } from '../history/notice.ts';
import { isNamed } from '../history/settle.ts';
import { prefixOf } from '../http/origins.ts';
import {
  checkOptions,
  contextOf,
  nameIn,
  readAfresh,
  refuseIfDenied,
  validatorOf,
  type WriteCall,
} from './context.ts';
import { withoutNewNulls } from './leaves.ts';
import { perform } from './perform.ts';
import { readBack, savedResource } from './read-back.ts';

/** A name goes into an address before it is validated, and half a surrogate pair cannot be percent-encoded. */
const wellFormed = (text: string): string => Buffer.from(text).toString();

export async function create(call: WriteCall<Place, CreateBody>): Promise<Response> {
  const context = await contextOf(call);
  const { kind, place, schema, description, discretion } = context;
  const draft = withoutNewNulls(schema, call.body.draft);
  discretion.given(schema, draft);
  const settings = checkOptions(context, description.options.create, call.body.options);
  const name = wellFormed(nameIn(description, draft));
  const created = (resource: SavedResource): Response => {
    const Location = `${prefixOf(call.services.config)}/api/v1/resources/${addressPath(resource)}`;
    return Response.json(resource, { status: 201, headers: { Location } });
  };

  return perform<{ id: string }>(call, context, {
    action: 'create',
    address: { ...place, id: name },
    async propose() {
      refuseIfDenied(description.denied.create);
      // The index may be behind, and an older namesake must not pass for this create if its answer is lost.
      const existing = call.query.dryRun
        ? []
        : await kind.list(place.parent).catch(() => call.services.estate.list(place));
      return {
        namesakes: existing.filter((stored) => isNamed(stored, name)).map(({ id }) => id),
        intended: draft,
        settings,
        issues: validatorOf(description.schema)(draft),
        changes: (level) =>
          changesBetween(schema, undefined, draft, level).map((change) =>
            withImpact(change, change.impact === 'none' ? 'none' : 'new-nodes'),
          ),
        causes: [],
        presumed: 'new-nodes',
        prepare: () => kind.prepareCreate(place.parent, draft, settings.values),
      };
    },
    conclude: async ({ id }, planned, journal) => created(await readBack(context, id, planned, journal)),
    repeatable: {
      request: [hide(schema, draft, 'sensitive').document, settings.visible],
      replay: async ({ resource }) => created(savedResource(context, await readAfresh(context, resource.id))),
    },
  });
}
