import { addressPath, type Address } from '#core/address.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { hiddenFrom } from '../auth/caller.ts';
import type { Call } from '../http/route.ts';
import { hiddenTexts, strikeAll } from './mask.ts';

/** Asks the provider about one resource. Neither the answer nor an error repeats what is hidden from the caller. */
export async function askAbout<Answer>(
  { services, caller, params: address, conceal }: Call<Address>,
  question: string,
  ask: (kind: Kind, current: Stored) => Promise<Answer>,
): Promise<Answer> {
  const { connections, estate } = services;
  const [kind, schema, current] = await Promise.all([
    connections.kind(address),
    connections.schema(address),
    estate.read(address),
  ]);
  conceal(hiddenTexts(schema, current.document, 'sensitive'));
  const answer = await estate.shared.ask(addressPath(address), question, () => ask(kind, current));
  const hidden = hiddenTexts(schema, current.document, hiddenFrom(caller, address));
  return strikeAll(answer, [...hidden, ...connections.credentials()]);
}
