import type { Address, Place } from '#core/address.ts';
import type { SavedResource } from '#core/api/resources.ts';
import type { ActionBody, CreateBody, UpdateBody, WriteExtras } from '#core/api/writes.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';

interface Repeatable {
  /** Under one key, one actor's request is carried out once, however often it is made. */
  idempotencyKey?: string;
}

export interface CreateRequest extends CreateBody, Repeatable {
  type: 'create';
  target: Place;
}

export interface UpdateRequest extends UpdateBody {
  type: 'update';
  target: Address;
  /** `base` lacks its sensitive text, so whatever is there now counts as having been there all along. */
  baseIsRedacted?: boolean;
  /** Where someone else has changed the same field, the draft wins. Only for a request that a `digest` guards. */
  overrides?: boolean;
}

export interface DeleteRequest extends WriteExtras {
  type: 'delete';
  target: Address;
}

export interface ActionRequest extends ActionBody, Repeatable {
  type: 'action';
  target: Address;
  name: string;
}

/** What is wanted of one resource, as plain JSON. A draft may hold secrets, so it is not fit to log. */
export type ChangeRequest = CreateRequest | UpdateRequest | DeleteRequest | ActionRequest;

/** What applying each type of request gives. */
export interface Results {
  create: Redacted<SavedResource>;
  update: Redacted<SavedResource>;
  /** `pending` while the provider is still deleting. */
  delete: { pending: boolean };
  action: { message: Redacted<string> };
}
