import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { UPSTREAM_FILES, UPSTREAM_FOLDER } from '../scripts/upstream-files.ts';

/** The path of a vendor's published file, or of a folder of them. A missing one fails the test; it never skips it. */
export function upstreamPath(name: string): string {
  if (!UPSTREAM_FILES.some(({ destination }) => `${destination}/`.startsWith(`${name}/`))) {
    throw new Error(`Add ${name} to scripts/upstream-manifest.json, so that others can fetch it.`);
  }
  const path = resolve(UPSTREAM_FOLDER, name);
  if (!existsSync(path)) throw new Error(`${path} is missing. See "The vendors' files" in CONTRIBUTING.md.`);
  return path;
}

export const readUpstream = (name: string): string => readFileSync(upstreamPath(name), 'utf8');
