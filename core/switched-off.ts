import type { Issue } from './issue.ts';
import { equal, type JsonObject } from './json.ts';
import { childValue, getAt, setAt } from './pointer.ts';
import { nodesAlong, rootNode } from './schema-node.ts';
import type { Schema } from './schema/types.ts';
import { hiddenPlaces } from './redaction/documents.ts';
import { counterpartPointer } from './validation/hidden.ts';

/**
 * `document` without the new secrets in blocks that are switched off, and a warning for each. A credential that
 * nothing will use is not handed to a provider. One that `current` has stays, and may still be cleared.
 */
export function withoutSwitchedOffSecrets(
  schema: Schema,
  document: JsonObject,
  current: JsonObject = {},
): { document: JsonObject; issues: Issue[] } {
  const issues: Issue[] = [];
  let kept = document;
  for (const { path, value } of hiddenPlaces(rootNode(schema), document, 'secrets')) {
    if (value === undefined || value === null) continue;
    const off = nodesAlong(schema, path).find((node) => {
      const ui = node.schema?.['x-ui'];
      return (
        ui?.widget === 'switched' && childValue(getAt(document, node.path), ui.switch ?? 'enabled') !== true
      );
    });
    const storedAt = off && counterpartPointer(schema, document, path, current);
    const stored = storedAt === undefined ? undefined : getAt(current, storedAt);
    if (!off || equal(value, stored)) continue;
    kept = setAt(kept, path, stored);
    const message = `Not sent, because ${off.schema?.title ?? 'its block'} is turned off.`;
    issues.push({ path, severity: 'warning', message });
  }
  return { document: kept, issues };
}
