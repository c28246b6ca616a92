import { addressPath } from '#core/address.ts';
import type { ImportTarget } from '#core/api/code.ts';
import { groupOf } from '#providers/kubernetes/code/manifest.ts';
import { canBrowse, type Caller } from '../auth/caller.ts';
import type { Services } from '../services.ts';
import type { Definition } from './import/definition.ts';

/** The kinds, on the connections that the caller may see, that a definition could be opened as. */
export async function targetsOf(
  { connections, estate }: Services,
  caller: Caller,
  definition: Definition,
): Promise<ImportTarget[]> {
  const indexes = await estate.look(connections.all.map(({ id }) => id));
  const visible = indexes
    .flatMap(({ id, kinds }) => [...kinds.keys()].map((kind) => ({ connection: id, kind })))
    .filter((target) => canBrowse(caller, target));

  const { kind, document } = definition;
  if (kind) {
    return visible.filter(
      (target) => `${connections.get(target.connection).provider.id}/${target.kind}` === kind.path,
    );
  }
  const ofGroup = visible.filter(
    (target) => target.kind.split('.').slice(1).join('.') === groupOf(document) && target.kind.includes('.'),
  );
  const described = await Promise.allSettled(
    ofGroup.map((target) =>
      estate.shared.ask(addressPath(target), 'describe', async () =>
        (await connections.kind(target)).describe(),
      ),
    ),
  );
  return ofGroup.filter((_, index) => {
    const result = described[index];
    return result?.status === 'fulfilled' && result.value.blank.kind === document.kind;
  });
}
