import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { folderForTest } from '#server/testing/gateway.ts';
import { itBehavesLikeAStore, storeForTest } from './testing/behaviour.ts';

itBehavesLikeAStore(() => undefined);

it('takes a boolean, which would abort libsql', async () => {
  const { database } = await storeForTest();
  expect((await sql`select ${true} as yes, ${false} as no`.execute(database)).rows).toEqual([
    { yes: 1, no: 0 },
  ]);
});

it('names a file that is not a database', async () => {
  const folder = folderForTest();
  writeFileSync(join(folder, 'fleetform.db'), 'This is some other kind of file.'.repeat(10));
  await expect(storeForTest(undefined, folder)).rejects.toThrow(/fleetform\.db cannot be used/);
});
