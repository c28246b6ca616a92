import { randomUUID } from 'node:crypto';
import { access, chown, constants, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { parseDocument } from 'yaml';
import { decodeText } from '#core/decode.ts';
import type { Json } from '#core/json.ts';
import { listAt, textAt } from '../../kit/read.ts';
import type { KubeconfigUser } from './kubeconfig.ts';

export type OidcTokens = { 'id-token'?: string; 'refresh-token'?: string };

/**
 * Writes refreshed tokens into the kubeconfig, as kubectl does: the refresh token that was there may now be spent.
 * The file is left alone if it no longer holds `replaced`, since someone has then signed in again.
 */
export async function saveTokens(
  { path, name }: KubeconfigUser,
  replaced: string | undefined,
  tokens: OidcTokens,
): Promise<void> {
  await access(path, constants.W_OK);
  // kubectl's own lock.
  const lock = `${path}.lock`;
  await writeFile(lock, '', { flag: 'wx' });
  try {
    const text = decodeText(await readFile(path));
    const document = parseDocument(text);
    const users = listAt(document.toJS() as Json, '/users');
    const index = users.findIndex((user) => textAt(user, '/name') === name);
    if (textAt(users[index], '/user/auth-provider/config/refresh-token') !== replaced) return;
    for (const [key, token] of Object.entries(tokens))
      document.setIn(['users', index, 'user', 'auth-provider', 'config', key], token);
    const isJson = text.trimStart().startsWith('{');
    await replaceFile(
      await realpath(path),
      isJson
        ? `${JSON.stringify(document, undefined, 2)}\n`
        : document.toString({ lineWidth: 0, indentSeq: false }),
    );
  } finally {
    await rm(lock, { force: true });
  }
}

/** In one step, so that no reader meets half a file. */
async function replaceFile(path: string, text: string): Promise<void> {
  const { mode, uid, gid } = await stat(path);
  const temporary = `${path}.${randomUUID()}`;
  try {
    await writeFile(temporary, text, { mode });
    await chown(temporary, uid, gid);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
