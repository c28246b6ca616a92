import type { JsonObject } from '#core/json.ts';
import type { Definition } from '../definition.ts';

/** An object of the sandbox's starting state. Without a `status`, it has the one that its controller would write. */
export interface SeedObject {
  definition: Definition;
  ageInDays: number;
  metadata: JsonObject;
  spec: JsonObject;
  status?: JsonObject;
}
