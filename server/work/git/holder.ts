import type { JsonObject } from '#core/json.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Step } from './edit/steps.ts';
import type { Files } from './files.ts';
import type { Spot } from './obstacle.ts';

export interface Edited {
  files: Files;
  /** Who else the edit reaches, in words. */
  alsoChanges: string[];
  /** The edited files that it reaches them through. */
  sharedFiles?: string[];
}

/** The files that make one resource: manifests with their patches, or a Terraform folder. */
export interface Holder {
  spot: Spot;
  /** The files say which cluster it is in, or give its id. */
  isCertain?: boolean;
  /** The resource as the files have it. */
  document: JsonObject;
  /** Fields that the files set to something that cannot be worked out from them. */
  computed: Pointer[];
  /** Where the value of a field is written. */
  spotOf(path: Pointer): Promise<Spot>;
  /** Rejects with an `Obstacle` unless the edited files read back as `document` with exactly these steps taken. */
  edit(steps: Step[], schema: Schema): Promise<Edited>;
}
