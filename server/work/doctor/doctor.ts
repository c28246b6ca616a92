import { redactText } from '#core/redaction/documents.ts';
import { providerErrors, type ProviderError } from '#providers/kit/errors.ts';
import { connectToSandbox } from '#providers/kit/imitation.ts';
import type { Connection } from '#providers/provider.ts';
import { secretsOf, type Config, type ConnectionConfig } from '#server/base/config/schema.ts';
import { blamingConfig } from '#server/base/errors.ts';
import { placeInConfig } from '#server/state/connections/open.ts';
import { failureOf } from './causes.ts';
import { checkConnection } from './connection.ts';
import { Deadline } from './deadline.ts';
import { checkGitHost, GIT_HOSTS } from './git.ts';
import { mapDetails, notChecked, warning, type Check, type Section } from './report.ts';
import { checkDataFolder, checkPostgres, checkSqlite } from './storage.ts';

export interface DoctorOptions {
  dataDirectory: string;
  seconds: number;
  details?: boolean;
}

/** As the gateway connects, but a sandbox keeps its state in memory. */
function connect(config: Config, configured: ConnectionConfig): Connection {
  const { provider, settings, sandbox } = configured;
  return blamingConfig(placeInConfig(config, configured), () =>
    sandbox
      ? connectToSandbox(provider)
      : provider.connect(settings, { directory: config.directory, leavesFilesAlone: true }),
  );
}

const titleOf = ({ provider, sandbox }: ConnectionConfig): string =>
  sandbox ? `${provider.title} (sandbox)` : provider.title;

/** An id is the user's own word, so a connection goes by its position. */
function placeOf({ connections }: Config, configured: ConnectionConfig): Pick<Section, 'place' | 'part'> {
  if (configured.entry === undefined) return { place: 'environment' };
  const siblings = connections.filter(({ entry }) => entry === configured.entry);
  const part =
    siblings.length > 1 ? { number: siblings.indexOf(configured) + 1, of: siblings.length } : undefined;
  return { place: `connections[${configured.entry}]`, part };
}

/** A fault in one section must not cost the others their report. */
async function sectionOf(heading: Omit<Section, 'checks'>, run: () => Promise<Check[]>): Promise<Section> {
  return { ...heading, checks: await run().catch((error: unknown) => [failureOf('Check', error)]) };
}

function otherSettings({ auth, connections, notifications }: Config): Section[] {
  const checks = [
    ...(connections.length === 0
      ? [warning('Connections', 'There are none, so the console would be empty.')]
      : []),
    ...(auth.mode === 'oidc' ? [notChecked('Sign-in', 'Not checked: it takes a person and a browser.')] : []),
    ...(notifications.length > 0
      ? [notChecked('Notifications', 'Not checked: only sending one would tell.')]
      : []),
  ];
  return checks.length > 0 ? [{ place: 'other settings', title: 'Gateway', checks }] : [];
}

/** Tries everything that a configuration names, all at once. Throws a `ConfigError` where `serve` would. */
export async function diagnose(config: Config, options: DoctorOptions): Promise<Section[]> {
  const { dataDirectory, seconds, details } = options;
  const { database } = config;
  const opened = config.connections.map((configured) => ({
    configured,
    adapter: connect(config, configured),
  }));
  const deadline = new Deadline(seconds);
  const errors: ProviderError[] = [];
  const remember = (error: unknown): void => void errors.push(error as ProviderError);
  const errorSaying = (text: string): ProviderError | undefined =>
    errors.findLast(({ message }) => message === text);
  providerErrors.subscribe(remember);

  const sections = await Promise.all([
    ...opened.map(({ configured, adapter }) =>
      sectionOf({ ...placeOf(config, configured), title: titleOf(configured), details: configured.id }, () =>
        checkConnection({ configured, adapter, deadline, errorSaying }),
      ),
    ),
    ...config.git.map((host, index) =>
      sectionOf({ place: `git[${index}]`, title: GIT_HOSTS[host.host].title, details: host.id }, () =>
        checkGitHost(host, deadline),
      ),
    ),
    sectionOf({ place: 'database', title: database ? 'PostgreSQL' : 'SQLite' }, async () => {
      const folder = checkDataFolder(dataDirectory);
      if (database) return [...(await checkPostgres(database, deadline)), folder];
      return folder.status === 'ok' ? [folder, checkSqlite(dataDirectory)] : [folder];
    }),
  ]);

  providerErrors.unsubscribe(remember);
  deadline.cancel();
  const secrets = [...secretsOf(config), ...opened.flatMap(({ adapter }) => adapter.credentials())];
  for (const { adapter } of opened) adapter.close?.();
  // A provider's text must not steer the terminal.
  return mapDetails([...sections, ...otherSettings(config)], (text) =>
    details ? redactText(text, secrets).replaceAll(/\p{Cc}+/gu, ' ') : undefined,
  );
}
