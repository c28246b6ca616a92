import type { Format } from '#core/api/code.ts';
import type { CodeMapping } from '#providers/kit/code/mapping.ts';
import type { Manifests } from '#providers/manifests.ts';
import type { OfflineKind, Provider } from '#providers/provider.ts';

/** A kind that can be told, checked and converted without a connection. */
export interface CodeKind extends OfflineKind {
  provider: string;
  /** `provider/kind`. */
  path: string;
  mapping: CodeMapping;
}

export function codeKindsOf(providers: Provider[]): CodeKind[] {
  return providers.flatMap(({ id: provider, offlineKinds, code }) =>
    offlineKinds.flatMap((kind) => {
      const mapping = code?.[kind.id];
      return mapping ? { ...kind, provider, path: `${provider}/${kind.id}`, mapping } : [];
    }),
  );
}

/** The provider that reads the definitions which are of no `CodeKind`. */
export function manifestProviderOf(providers: Provider[]): {
  id: string;
  title: string;
  manifests: Manifests;
} {
  for (const { id, title, manifests } of providers) if (manifests) return { id, title, manifests };
  throw new Error('No provider reads manifests.');
}

export function formatsOf(mapping: CodeMapping | undefined): Format[] {
  const available = [
    mapping && 'terraform',
    mapping?.pulumi && 'pulumi',
    mapping?.crossplane && 'crossplane',
  ] as const;
  return ['yaml', 'json', ...available.filter((format) => format !== undefined)];
}
