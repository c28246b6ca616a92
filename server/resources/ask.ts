import { addressPath, type Address } from '#core/address.ts';
import type { Schema } from '#core/schema/types.ts';
import { hiddenTexts } from '#core/secrets.ts';
import type { Kind, Stored } from '#providers/provider.ts';
import { hiddenFrom } from '../auth/caller.ts';
import type { Call } from '../http/route.ts';
import { strikeAll } from '../strike-all.ts';

type AboutResource = Pick<Call<Address>, 'services' | 'params' | 'conceal'>;

/** Reads a resource afresh. An error, now or later in the request, does not repeat its hidden values. */
export async function readResource({
  services,
  params,
  conceal,
}: AboutResource): Promise<{ schema: Schema; current: Stored }> {
  const known = services.estate.entry(params);
  if (known) conceal(hiddenTexts(known.setting.schema, known.stored.document, 'sensitive'));
  const [schema, current] = await Promise.all([
    services.connections.schema(params),
    services.estate.read(params),
  ]);
  conceal(hiddenTexts(schema, current.document, 'sensitive'));
  return { schema, current };
}

/** Asks the provider about one resource. The answer does not repeat what is hidden from the caller. */
export async function askAbout<Answer>(
  call: Call<Address>,
  question: string,
  ask: (kind: Kind, current: Stored) => Promise<Answer>,
): Promise<Answer> {
  const {
    services: { connections, estate },
    caller,
    params: address,
  } = call;
  const [kind, { schema, current }] = await Promise.all([connections.kind(address), readResource(call)]);
  const answer = await estate.shared.ask(addressPath(address), question, () => ask(kind, current));
  const hidden = hiddenTexts(schema, current.document, hiddenFrom(caller, address));
  return strikeAll(answer, [...hidden, ...connections.credentials()]);
}
