import { signToken, type TokenRequest } from '#server/base/sign-in/tokens.ts';
import { startPortal, type Portal } from '../../examples/portal/portal.ts';
import { test as base } from './fixtures.ts';

const secret = 'a-signing-secret-for-tests-of-32-or-more';
const connections = ['cloudfleet', 'spot'].map((id) => ({ id, provider: id, sandbox: true }));

/** A token that the portal would not give: its own are an editor's, for Cloudfleet. */
export const tokenOf = (subject: string, more: Partial<TokenRequest> = {}) =>
  signToken(secret, { subject, role: 'editor', scopes: ['*'], ttlSeconds: 900, ...more });

/** Tests of panels: `/` is the example portal, on another site than the gateway. */
export const test = base.extend<object, { portal: Portal }>({
  portal: [
    async ({}, use) => {
      const portal = await startPortal(0);
      await use(portal);
      portal.close();
    },
    { scope: 'worker' },
  ],
  gateway: async ({ portal, gateways }, use) => {
    const config = portal.gatewayConfig as { auth: object };
    const gateway = await gateways.fresh({
      config: { ...config, connections, auth: { ...config.auth, secret } },
    });
    portal.connect(gateway.url);
    await use(gateway);
  },
  baseURL: ({ portal, gateway: _started }, use) => use(portal.origin),
});
