import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const root = resolve(process.env.FLEETFORM_UPSTREAM ?? resolve(import.meta.dirname, '../../shared/upstream'));

/** The path of a vendor's published file. A missing one fails the test; it never skips it. */
export function upstreamPath(name: string): string {
  const path = resolve(root, name);
  if (!existsSync(path)) throw new Error(`${path} is missing. Set FLEETFORM_UPSTREAM to the vendors' files.`);
  return path;
}

export const readUpstream = (name: string): string => readFileSync(upstreamPath(name), 'utf8');
