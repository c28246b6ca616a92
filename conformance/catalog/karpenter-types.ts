import { readUpstream } from '../upstream.ts';

/** Karpenter's reference page: the labels that it gives each AWS type, by the type's name. */
export function karpenterTypes(): Map<string, Record<string, string>> {
  const [, ...sections] = readUpstream('catalog/aws/karpenter-instance-types.md').split(/^### /m);
  return new Map(
    sections.map((section) => {
      const rows = [...section.matchAll(/^ \|([^|\s]+\/[^|\s]+)\|([^|]*)\|$/gm)];
      const labels = Object.fromEntries(rows.map(([, key = '', value = '']) => [key, value]));
      return [labels['node.kubernetes.io/instance-type'] ?? '', labels];
    }),
  );
}

/** What it takes each type to leave for pods, by the type's name. */
export function karpenterAllocatable(): Map<string, Record<string, string>> {
  const [, ...sections] = readUpstream('catalog/aws/karpenter-instance-types.md').split(/^### /m);
  return new Map(
    sections.map((section) => {
      const rows = section.split('#### Resources')[1]!.matchAll(/^ \|([a-z][^|\s]*)\|([^|]*)\|$/gm);
      return [
        section.split('`')[1]!,
        Object.fromEntries([...rows].map(([, name, amount]) => [name, amount])),
      ];
    }),
  );
}
