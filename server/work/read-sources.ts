import type { Caller } from '#server/base/access/caller.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import type { Estate } from '#server/state/estate/estate.ts';
import type { Usages } from '#server/state/usage/usages.ts';
import type { Redactor } from '#server/base/redaction/redactor.ts';

/** Where reads are answered from: the providers, and the index of what they hold. */
export interface ReadSources {
  connections: Connections;
  estate: Estate;
}

export interface UsageReadSources extends ReadSources {
  usages: Usages;
}

/** Who reads. The redactor learns the hidden values that a read comes across, so that no error repeats them. */
export interface Reader {
  caller: Caller;
  redactor: Redactor;
}
