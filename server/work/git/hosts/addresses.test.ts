import { expect, test } from 'vitest';
import { gitHost } from '#server/base/config/git.ts';
import { repositoryAt, withoutCredentials } from './addresses.ts';

test.each([
  ['gitea', 'https://git.example.com', 'https://git.example.com/platform/clusters.git', 'platform/clusters'],
  ['gitea', 'https://git.example.com/', 'git@Git.Example.com:platform/clusters.git', 'platform/clusters'],
  ['gitea', 'https://example.com/git', 'ssh://git@example.com:2222/platform/clusters', 'platform/clusters'],
  [
    'gitea',
    'https://example.com/git',
    'https://user:pw@example.com/git/platform/clusters/',
    'platform/clusters',
  ],
  ['gitlab', 'https://git.example.com', 'https://git.example.com/a/b/c.git', 'a/b/c'],
  ['github', 'https://api.github.com', 'git@github.com:a/b.git', 'a/b'],
  ['github', 'https://git.example.com/api/v3', 'https://git.example.com/a/b', 'a/b'],
  ['gitea', 'https://git.example.com', 'https://git.example.com.other.test/a/b', undefined],
  ['gitea', 'https://git.example.com', 'https://git.example.com@other.test/a/b', undefined],
  ['gitea', 'https://git.example.com', 'https://git.example.com:8443/a/b', undefined],
  ['gitea', 'https://git.example.com', 'https://git.example.com/a/b/hooks', undefined],
  ['gitea', 'https://git.example.com', '', undefined],
])('%s at %s takes %s for %s', (host, url, address, name) => {
  expect(repositoryAt(gitHost.parse({ id: 'x', host, url, token: 't' }), address)).toBe(name);
});

test('an address is shown without its credentials', () => {
  expect(withoutCredentials('https://bot:token@git.example.com/a/b.git?token=x')).toBe('git.example.com/a/b');
});
