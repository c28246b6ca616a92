import type { Parent } from '#core/api/kinds.ts';
import type { Schema } from '#core/schema/types.ts';
import { ProviderError } from '../kit/errors.ts';
import type { Description } from '../provider.ts';
import type { Client } from './client.ts';
import { denialsOf, isGone, toParent, type Cluster } from './cluster.ts';

export async function parentsOf(client: Client): Promise<Parent[]> {
  return (await client.clusters()).filter((cluster) => !isGone(cluster)).map(toParent);
}

export function description(schema: Schema, cluster?: Cluster): Description {
  const denied = cluster ? denialsOf(cluster) : {};
  return { schema, namePath: '/name', blank: {}, hints: {}, actions: [], starters: [], options: {}, denied };
}

/** Suggestions are a convenience: a form must open without them. */
export function orNothing(error: unknown): undefined {
  if (error instanceof ProviderError) return undefined;
  throw error;
}
