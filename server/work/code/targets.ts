import { addressPath } from '#core/address.ts';
import type { ImportedDefinition, ImportTarget } from '#core/api/code.ts';
import { canBrowse, type Caller } from '#server/base/access/caller.ts';
import type { ReadSources } from '../read-sources.ts';
import type { Draft } from './import/drafts.ts';

/** The kinds, on the connections that the caller may see, that a definition could be opened as. */
async function targetsOf(
  { connections, estate }: ReadSources,
  caller: Caller,
  { kindPath, document }: Draft,
): Promise<ImportTarget[]> {
  const indexes = await estate.look(connections.all.map(({ id }) => id));
  const visible = indexes
    .flatMap(({ id, kinds }) => [...kinds.keys()].map((kind) => ({ connection: id, kind })))
    .filter((target) => canBrowse(caller, target));

  if (kindPath !== undefined) {
    return visible.filter(
      (target) => `${connections.get(target.connection).provider.id}/${target.kind}` === kindPath,
    );
  }
  const candidates = visible.filter(({ connection, kind }) =>
    connections.get(connection).provider.manifests?.mayBeOfKind(document, kind),
  );
  const described = await Promise.allSettled(
    candidates.map((target) =>
      estate.shared.ask(addressPath(target), 'describe', async () =>
        (await connections.kind(target)).describe(),
      ),
    ),
  );
  return candidates.filter((_, index) => {
    const result = described[index];
    return result?.status === 'fulfilled' && result.value.blank.kind === document.kind;
  });
}

/** Each draft with its targets, which are looked for once for each kind. */
export function withTargets(
  sources: ReadSources,
  caller: Caller,
  drafts: Draft[],
): Promise<ImportedDefinition[]> {
  const byKind = new Map<string, Promise<ImportTarget[]>>();
  return Promise.all(
    drafts.map(async (draft) => {
      const { kindPath, ...definition } = draft;
      const kind = kindPath ?? JSON.stringify([draft.document.apiVersion, draft.kindTitle]);
      const targets = byKind.get(kind) ?? targetsOf(sources, caller, draft);
      byKind.set(kind, targets);
      return { ...definition, targets: await targets };
    }),
  );
}
