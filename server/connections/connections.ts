import type { Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import type { Connection, Kind, Provider } from '#providers/provider.ts';
import { notFound } from '../http/problem.ts';

export type KindAddress = Pick<Address, 'connection' | 'kind'>;

export interface OpenConnection {
  id: string;
  provider: Provider;
  sandbox: boolean;
  readOnly: boolean;
  adapter: Connection;
  /** Secrets that people have lately sent through it, in case the provider repeats one. In memory only. */
  typedSecrets: Set<string>;
  resetSandbox?: () => void;
}

/** What must be struck from whatever this connection's provider says. */
export function secretsIn({ adapter, typedSecrets }: OpenConnection): string[] {
  return [...adapter.credentials(), ...typedSecrets];
}

/** The configured connections, and the way from an address to its adapter. */
export class Connections {
  readonly all: OpenConnection[];

  constructor(all: OpenConnection[]) {
    this.all = all;
  }

  get(id: string): OpenConnection {
    const found = this.all.find((connection) => connection.id === id);
    if (!found) throw notFound(`There is no connection "${id}".`);
    return found;
  }

  async kind({ connection, kind }: KindAddress): Promise<Kind> {
    const kinds = await this.get(connection).adapter.kinds();
    const found = kinds.find(({ summary }) => summary.id === kind);
    if (!found) throw notFound(`The connection "${connection}" has no kind "${kind}".`);
    return found;
  }

  /** The kind's schema, free of any one parent's hints. */
  async schema(address: KindAddress): Promise<Schema> {
    const kind = await this.kind(address);
    return (await kind.describe()).schema;
  }

  /** Every credential and typed secret, to strike from whatever is repeated or logged. */
  credentials(): string[] {
    return this.all.flatMap(secretsIn);
  }

  close(): void {
    for (const { adapter } of this.all) adapter.close?.();
  }
}
