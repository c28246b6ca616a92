import { addressPath, type Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts } from '#core/redaction/documents.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { hiddenFrom } from '#server/base/access/caller.ts';
import type { Redacted } from '#server/base/redaction/redacted.ts';
import { redactStrings } from '#server/base/redaction/values.ts';
import type { Reader, ReadSources } from '../read-sources.ts';

/** Reads a resource afresh. An error, now or later in the request, does not repeat its hidden values. */
export async function readResource(
  { connections, estate }: ReadSources,
  { redactor }: Reader,
  address: Address,
): Promise<{ schema: Schema; current: Stored }> {
  const known = estate.indexed(address);
  if (known) redactor.learnStored(known.shared.schema, known.stored.document);
  const [schema, current] = await Promise.all([connections.schema(address), estate.read(address)]);
  redactor.learnStored(schema, current.document);
  return { schema, current };
}

/** Asks the provider about one resource. The answer does not repeat what is hidden from the caller. */
export async function askAbout<Answer>(
  sources: ReadSources,
  reader: Reader,
  address: Address,
  question: string,
  ask: (kind: Kind, current: Stored) => Promise<Answer>,
): Promise<Redacted<Answer>> {
  const { connections, estate } = sources;
  const [kind, { schema, current }] = await Promise.all([
    connections.kind(address),
    readResource(sources, reader, address),
  ]);
  const answer = await estate.shared.ask(addressPath(address), question, () => ask(kind, current));
  const hidden = hiddenTexts(schema, current.document, hiddenFrom(reader.caller, address));
  return redactStrings(answer, [...hidden, ...connections.credentials()]);
}
