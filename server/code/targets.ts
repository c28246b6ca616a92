import { addressPath } from '#core/address.ts';
import type { ImportedDefinition, ImportTarget } from '#core/api/code.ts';
import { groupOf } from '#providers/kubernetes/code/manifest.ts';
import { canBrowse, type Caller } from '../auth/caller.ts';
import type { Services } from '../services.ts';
import type { Draft } from './import/drafts.ts';

/** The kinds, on the connections that the caller may see, that a definition could be opened as. */
async function targetsOf(
  { connections, estate }: Services,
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

/** Each draft with its targets, which are looked for once for each kind. */
export function withTargets(
  services: Services,
  caller: Caller,
  drafts: Draft[],
): Promise<ImportedDefinition[]> {
  const byKind = new Map<string, Promise<ImportTarget[]>>();
  return Promise.all(
    drafts.map(async (draft) => {
      const { kindPath, ...definition } = draft;
      const kind = kindPath ?? `${groupOf(draft.document)} ${draft.kindTitle}`;
      const targets = byKind.get(kind) ?? targetsOf(services, caller, draft);
      byKind.set(kind, targets);
      return { ...definition, targets: await targets };
    }),
  );
}
