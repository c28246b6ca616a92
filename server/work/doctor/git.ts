import { posix } from 'node:path';
import { counted } from '#core/form/words.ts';
import { isFailure } from '#providers/kit/errors.ts';
import type { GitHostConfig } from '#server/base/config/git.ts';
import type { Remote } from '../git/hosts/host.ts';
import { Hosts } from '../git/hosts/hosts.ts';
import { mayPush, tryToken } from '../git/hosts/probes.ts';
import { failureOf, type Advice } from './causes.ts';
import type { Deadline } from './deadline.ts';
import { failed, notChecked, ok, warning, type Check } from './report.ts';

type Listed = GitHostConfig['repositories'][number];

export const GIT_HOSTS = {
  github: { title: 'GitHub', needs: 'to write contents and pull requests' },
  gitlab: { title: 'GitLab', needs: 'the scope api, and a role that may push a branch' },
  gitea: { title: 'Gitea', needs: 'the scope write:repository, and a user who may push' },
};

const ADVICE: Advice = {
  whenRefused: 'Check token: it may be mistyped, expired or revoked.',
  explain: ({ message }) =>
    message.endsWith('too many to list.')
      ? 'It has more than 100,000 files and folders, too many to list.'
      : undefined,
};

async function checkReading(subject: string, remote: Remote, { branch, path }: Listed): Promise<Check> {
  const usual = await remote.defaultBranch();
  const commit = await remote.head(branch ?? usual);
  if (commit === undefined)
    return failed(
      subject,
      branch ? 'It has no such branch. Check branch.' : 'It is empty: it has no default branch.',
    );
  const folder = posix.join('/', path, '/');
  const files = [...(await remote.tree(commit)).keys()].filter((file) => `/${file}/`.startsWith(folder));
  // One that Fleetform might edit, and so no large binary.
  const file = files.find((name) => /\.(ya?ml|tf|json)$/.test(name));
  if (file === undefined)
    return warning(subject, 'Can be listed, but has no YAML, JSON or Terraform file under path. Check path.');
  await remote.read(commit, file);
  return ok(subject, `Can be read: ${counted(files.length, 'file')} under its path.`);
}

async function checkRepository(
  host: GitHostConfig,
  index: number,
  listed: Listed,
  deadline: Deadline,
): Promise<Check[]> {
  const subject = `repositories[${index}]`;
  const { remote } = new Hosts({ git: [host] }).repository(host.id, listed.name);
  const named = (check: Check): Check => ({
    ...check,
    details: [listed.name, check.details].filter(Boolean).join(': '),
  });
  const reading = await deadline
    .race(() => checkReading(subject, remote, listed))
    .catch((error: unknown) =>
      isFailure(error, 'not-found')
        ? failed(subject, 'The host has no such repository, or hides it from this token. Check name.')
        : failureOf(subject, error, ADVICE),
    );
  if (reading.status === 'failed') return [named(reading)];

  const pushing = await deadline.race(() => mayPush(host, listed.name)).catch(() => undefined);
  if (pushing === undefined)
    return [
      named(reading),
      notChecked(subject, 'Pushing is not checked: the host did not answer as Git over HTTP does.'),
    ];
  const refusal = `The host refuses this token a push, so no pull request can be opened. The token needs ${GIT_HOSTS[host.host].needs}. An archived repository, or a host without Git over HTTP, answers the same.`;
  return [named(reading), pushing ? ok(subject, 'The token may push.') : warning(subject, refusal)];
}

export async function checkGitHost(host: GitHostConfig, deadline: Deadline): Promise<Check[]> {
  const [greeting, ...repositories] = await Promise.all([
    deadline
      .race(() => tryToken(host))
      .then(
        () => undefined,
        (error: unknown) =>
          isFailure(error, 'not-found')
            ? failed(
                'Connection',
                `Nothing at the address answers as ${GIT_HOSTS[host.host].title} does (404). Check url and host.`,
              )
            : failureOf('Connection', error, ADVICE),
      ),
    ...host.repositories.map((listed, index) => checkRepository(host, index, listed, deadline)),
  ]);
  const checks = repositories.flat();
  // A token that is tied to its repositories may be refused anything wider.
  if (greeting && checks.every(({ status }) => status === 'failed')) return [greeting];
  return [
    ok('Connection', 'It answers, and accepts the token.'),
    ...checks,
    checks.length === 0
      ? notChecked(
          'Repositories',
          'Not checked: none is listed. List those that your clusters name, to try them.',
        )
      : notChecked(
          'Pull requests',
          'Not checked: only opening one would show that no rule of the host forbids it.',
        ),
  ];
}
