import type { Address } from '#core/address.ts';
import type { Conflict, UpdateBody } from '#core/api/writes.ts';
import { diff } from '#core/diff.ts';
import { assess, verdictsOn } from '#core/impact/assess.ts';
import { merge } from '#core/merge.ts';
import { nodeAt } from '#core/schema-node.ts';
import type { Schema } from '#core/schema/types.ts';
import { visiblePart } from '#core/secrets.ts';
import { joinPaths } from '#core/validation/wording.ts';
import { ProblemError } from '../http/problem.ts';
import {
  checkOptions,
  contextOf,
  readAfresh,
  refuseIfDenied,
  validatorOf,
  type WriteCall,
} from './context.ts';
import { withoutNewNulls } from './leaves.ts';
import { perform } from './perform.ts';
import { readBack } from './read-back.ts';
import { Sealed } from './sealed.ts';

export async function update(call: WriteCall<Address, UpdateBody>): Promise<Response> {
  const context = await contextOf(call);
  const { kind, schema, description, discretion } = context;
  const { params: address, body } = call;
  discretion.given(schema, body.draft);
  const settings = checkOptions(context, description.options.update, body.options);

  return perform<void>(call, context, {
    action: 'update',
    address,
    async propose() {
      const current = await readAfresh(context, address.id);
      refuseIfDenied(current.denied?.update ?? description.denied.update);
      const sealed = new Sealed(schema, current, context.typedSecrets);
      const merged = merge(schema, { base: body.base, theirs: sealed.document, mine: body.draft });
      if (merged.conflicts.length > 0) throw clash(schema, merged.conflicts);

      const intended = withoutNewNulls(schema, merged.document, sealed.document);
      const differences = diff(schema, sealed.document, intended);
      const base = sealed.forValidation(sealed.document);
      const opened = sealed.open(intended);
      return {
        current,
        sealed: sealed.document,
        intended,
        settings,
        issues: [
          ...validatorOf(description.schema)(sealed.forValidation(intended), { base }),
          ...opened.issues,
        ],
        changes: (level) => differences.map((difference) => assess(schema, difference, level)),
        causes: differences.flatMap((difference) => verdictsOn(schema, difference)),
        prepare:
          differences.length > 0
            ? () => kind.prepareUpdate(current, opened.document, settings.values)
            : undefined,
      };
    },
    conclude: async (_, planned, journal) =>
      Response.json(await readBack(context, address.id, planned, journal)),
  });
}

function clash(schema: Schema, conflicts: Conflict[]): ProblemError {
  const shown = conflicts.map(({ path, ...sides }) => {
    const [base, theirs, mine] = [sides.base, sides.theirs, sides.mine].map((side) =>
      visiblePart(nodeAt(schema, path), side, 'secrets'),
    );
    return { path, base, theirs, mine };
  });
  return new ProblemError(
    409,
    'conflict',
    `Someone else has changed the same fields: ${joinPaths(conflicts)}. Nothing was written.`,
    { conflicts: shown },
  );
}
