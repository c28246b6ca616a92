import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort } from '#server/testing/ports.ts';

const DEBIAN = '/usr/lib/postgresql';

function findPrograms(): string {
  const installed = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin'))
    : [];
  const found = [...(process.env.PATH ?? '').split(delimiter), ...installed].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
  if (!found) throw new Error("PostgreSQL's initdb is missing. .ci/run installs it; or put it on PATH.");
  return found;
}

/** PostgreSQL refuses to run as root, so there it runs as the account that its package made. */
function account(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: id('-u'), gid: id('-g') };
}

/** An empty PostgreSQL server on loopback, in a temporary folder. */
export async function startPostgres() {
  const programs = findPrograms();
  const data = mkdtempSync(join(tmpdir(), 'fleetform-postgres-'));
  const owner = account();
  if (owner) chownSync(data, owner.uid, owner.gid);
  const options = { ...owner, cwd: data };
  execFileSync(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'fleetform', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    options,
  );

  const port = await freePort();
  const server = spawn(
    join(programs, 'postgres'),
    ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'],
    options,
  );
  const exited = once(server, 'exit');
  let log = '';
  await new Promise<void>((ready, failed) => {
    server.stderr.on('data', (text) => {
      log += text;
      if (log.includes('ready to accept connections')) ready();
    });
    void exited.then(() => failed(new Error(`PostgreSQL stopped:\n${log}`)));
  });

  return {
    url: `postgres://fleetform@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill('SIGINT');
      await exited;
      rmSync(data, { recursive: true, force: true });
    },
  };
}
