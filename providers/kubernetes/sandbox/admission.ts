import { isError } from '#core/issue.ts';
import type { JsonObject } from '#core/json.ts';
import { isIndex, keysOf, type Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { celRules } from '#core/validation/cel/rules.ts';
import { admit } from '#core/validation/kubernetes/admit.ts';
import { createValidator } from '#core/validation/validate.ts';
import { textAt } from '../../kit/read.ts';
import type { Definition } from './definition.ts';
import { FAULTS } from './faults.ts';
import { schemaOf } from './kinds/index.ts';
import { failure } from './replies.ts';

/** Gives the object to store, defaults applied, or the reply that refuses it. */
export type Admission = (object: JsonObject, old?: JsonObject) => JsonObject | Response;

const fieldOf = (path: Pointer): string =>
  keysOf(path)
    .map((key) => (isIndex(key) ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1);

export function createAdmission(definition: Definition): Admission {
  const schema: Schema = { ...schemaOf(definition), 'x-dialect': 'kubernetes' };
  const validate = createValidator(schema, celRules);

  return (object, old) => {
    const name = textAt(object, '/metadata/name');
    const { document, unknown } = admit(schema, object);
    if (unknown.length > 0) {
      const fault = `strict decoding error: ${unknown.map((path) => `unknown field "${fieldOf(path)}"`).join(', ')}`;
      // A real server repeats the whole object when it refuses a patch for this.
      return old
        ? failure(422, 'Invalid', `patch: Invalid value: ${JSON.stringify(object)}: ${fault}`)
        : failure(400, 'BadRequest', fault);
    }
    const causes = validate(document, { base: old, verbatim: true })
      .filter(isError)
      .map(({ path, message }) => ({
        reason: 'FieldValueInvalid',
        field: fieldOf(path) || '<nil>',
        message,
      }));
    if (causes.length > 0)
      return failure(422, 'Invalid', `${definition.type.kind} "${name}" is invalid`, { causes });
    if (name === FAULTS.refused) {
      return failure(
        403,
        'Forbidden',
        'admission webhook "freeze.example.com" denied the request: changes are frozen until the release is out',
      );
    }
    return document;
  };
}
