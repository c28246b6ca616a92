import type { Manifests } from '../../manifests.ts';
import { schemasIn, versionsOf } from './crd.ts';
import { isOfKind, kindOf, mayBeOfKind, sensitivePaths, toDocument } from './manifest.ts';

export const manifests: Manifests = {
  mayBeOfKind,
  isOfKind,
  kindOf,
  definesKind: (manifest) => versionsOf(manifest).length > 0,
  parentPath: '/metadata/namespace',
  toDocument,
  sensitivePaths,
  schemasIn,
};
