import type { Issue } from '../issue.ts';
import type { JsonObject } from '../json.ts';
import { getAt, isWithin, parentPointer, toPointer } from '../pointer.ts';
import { schemaAt, schemasAlong } from '../schema/resolve.ts';
import type { Schema } from '../schema/types.ts';
import { isFromRule, type Fault } from './fault.ts';
import { isHidden } from './hidden.ts';
import { DUPLICATE, NOT_AN_OPTION, REQUIRED } from './wording.ts';

/** Moves a rule's message to the field that it starts by naming: "spec.forProvider.name is a required parameter". */
export function atNamedField(root: Schema, found: Fault): Fault {
  const [, name, rest] =
    (found.reads && /^([\w.]+) ((?:is|must|may|cannot|should)\b.*)/.exec(found.message)) ?? [];
  if (name === undefined) return found;
  const named = toPointer(name.split('.'));
  const path = [found.path + named, parentPointer(found.path) + named, named].find((candidate) => {
    const parent = schemasAlong(root, candidate).at(-2);
    return isWithin(candidate, found.path) && parent?.properties && schemaAt(root, candidate);
  });
  if (path === undefined) return found;
  return { ...found, path, message: rest === 'is a required parameter' ? REQUIRED : found.message };
}

/** Completes a message with what only its place can tell: the unit, and whether the value may be shown. */
function finalMessage(root: Schema, document: JsonObject, found: Fault): string {
  const { keyword, message, path } = found;
  if (keyword === 'bound') {
    const [parent, field] = schemasAlong(root, path).slice(-2);
    const unit = field?.['x-ui']?.unit ?? (parent?.items ? parent['x-ui']?.unit : undefined);
    return unit === undefined ? message : `${message.slice(0, -1)}${unit === '%' ? '' : ' '}${unit}.`;
  }
  const mayQuote = message === NOT_AN_OPTION || message === DUPLICATE;
  if (!mayQuote && !isFromRule(found)) return message;
  const hidden = schemasAlong(root, path).some(isHidden);
  if (!mayQuote) return hidden ? (found.redactedMessage ?? message) : message;
  const value = getAt(document, path);
  if (hidden || typeof value !== 'string' || value.length > 64) return message;
  return `${JSON.stringify(value)} is ${message.toLowerCase()}`;
}

export function toIssue(root: Schema, document: JsonObject, found: Fault): Issue {
  const { path, severity, deferred, consequence } = found;
  const message = finalMessage(root, document, found) + (consequence && !deferred ? ` ${consequence}` : '');
  return { path, message, severity, ...(deferred && { deferred }) };
}
