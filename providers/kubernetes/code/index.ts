import type { Manifests } from '../../manifests.ts';
import { schemasIn } from './crd.ts';
import { isOfKind, mayBeOfKind, sensitivePaths, toDocument } from './manifest.ts';

export const manifests: Manifests = {
  mayBeOfKind,
  isOfKind,
  parentPath: '/metadata/namespace',
  toDocument,
  sensitivePaths,
  schemasIn,
};
