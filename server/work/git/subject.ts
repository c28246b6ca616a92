import type { Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Stored } from '#providers/provider.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import { codeKindsOf, type CodeKind } from '../code/kinds.ts';

/** A live resource whose files are looked for. */
export interface Subject {
  address: Address;
  schema: Schema;
  stored: Stored;
  /** Its document names its own kind. */
  isManifest: boolean;
  /** How it is written in Terraform, unless it is a manifest. */
  codeKind?: CodeKind;
}

export function subjectOf(
  connections: Connections,
  address: Address,
  schema: Schema,
  stored: Stored,
): Subject {
  const { provider } = connections.get(address.connection);
  const codeKind = codeKindsOf([provider]).find(({ id }) => id === address.kind);
  return { address, schema, stored, isManifest: provider.manifests !== undefined, codeKind };
}
