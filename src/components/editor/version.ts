import type { Resource } from '#core/api/resources.ts';
import type { Version } from '#core/form/editing.ts';

export const versionOf = ({ document, secrets, secretVersions = {} }: Resource): Version => ({
  base: document,
  secrets,
  secretVersions,
});
