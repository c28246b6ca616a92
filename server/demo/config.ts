import { providers } from '#providers/registry.ts';
import { parseConfig } from '#server/base/config/parse.ts';
import type { Config } from '#server/base/config/schema.ts';
import { company } from './company.ts';
import { faultConnections } from './faults.ts';
import { large } from './large.ts';

export interface SandboxFlags {
  large?: boolean;
  faults?: boolean;
}

/** The configuration of a gateway that was given none. `sections` replace the estate's own. */
export function sandboxConfig(flags: SandboxFlags = {}, sections: object = {}): Config {
  const { proposals, repository, ...estate } = flags.large ? large() : company();
  const connections = [...estate.connections, ...(flags.faults ? faultConnections : [])];
  const entries = connections.map(({ id, provider }) => ({ id, provider, sandbox: true }));
  const config = parseConfig(
    { ...estate, ...sections, connections: entries },
    { source: 'the sandbox', directory: process.cwd(), providers, environment: {} },
  );
  return {
    ...config,
    demo: { proposals, repository },
    connections: config.connections.map(({ provider, ...connection }, index) => ({
      ...connection,
      provider: { ...provider, sandbox: { ...provider.sandbox, ...connections[index]?.imitation } },
    })),
  };
}
