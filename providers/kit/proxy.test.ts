import { expect, test } from 'vitest';
import { proxyFor } from './proxy.ts';

const HTTPS_PROXY = 'http://proxy.invalid:3128';

test.each([
  ['https://a.invalid', { HTTPS_PROXY }, 'http://proxy.invalid:3128/'],
  ['https://a.invalid', { https_proxy: 'proxy.invalid:1' }, 'http://proxy.invalid:1/'],
  ['http://a.invalid', { HTTPS_PROXY }, undefined],
  ['http://a.invalid', { HTTP_PROXY: HTTPS_PROXY }, 'http://proxy.invalid:3128/'],
  ['https://a.invalid', { HTTP_PROXY: HTTPS_PROXY }, undefined],
  ['https://localhost', { HTTPS_PROXY }, undefined],
  ['https://127.0.0.2:6443', { HTTPS_PROXY }, undefined],
  ['https://[::1]', { HTTPS_PROXY }, undefined],
])('%s with %j goes through %s', (url, environment, proxy) => {
  expect(proxyFor(url, environment)?.href).toBe(proxy);
});

test.each([
  ['*', 'a.invalid', true],
  ['x.invalid, A.invalid', 'a.invalid', true],
  ['a.invalid', 'b.a.invalid', true],
  ['a.invalid', 'ba.invalid', false],
  ['.a.invalid', 'a.invalid', false],
  ['*.a.invalid', 'b.a.invalid', true],
  ['a.invalid:443', 'a.invalid', true],
  ['a.invalid:443', 'a.invalid:6443', false],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['192.0.2.0/24', '198.51.100.7', false],
  ['192.0.2.0/24', '[2001:db8::1]', false],
  ['192.0.2.0/99', '192.0.2.7', false],
  ['2.7', '192.0.2.7', false],
  ['2001:db8::/32', '[2001:db8::1]', true],
  ['2001:db8:0::1', '[2001:db8::1]', true],
  ['[2001:db8::1]:6443', '[2001:db8::1]:6443', true],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, host, isExempt) => {
  expect(proxyFor(`https://${host}`, { HTTPS_PROXY, NO_PROXY }) === undefined).toBe(isExempt);
});

test('a proxy that cannot be used is named, and not quoted', () => {
  expect(() => proxyFor('https://a.invalid', { HTTPS_PROXY: 'ftp://me:hunter2@proxy.invalid' })).toThrow(
    /^HTTPS_PROXY is not an http, https or socks5 address\.$/,
  );
});
