import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import manifest from './upstream-manifest.json' with { type: 'json' };

/** A file that the conformance tests read. One that was cut, converted or recorded has no repository. */
export interface UpstreamFile {
  destination: string;
  repository?: string;
  commit?: string;
  path?: string;
  sha256: string;
}

export const UPSTREAM_FILES: UpstreamFile[] = manifest;

export const UPSTREAM_FOLDER = resolve(
  process.env.FLEETFORM_UPSTREAM ?? resolve(import.meta.dirname, '../../shared/upstream'),
);

export const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');
