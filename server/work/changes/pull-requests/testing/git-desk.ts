import { expect } from 'vitest';
import type { StoredChange } from '#core/api/changes.ts';
import { providers } from '#providers/registry.ts';
import { COMPANY_FILES } from '#server/demo/company-files.ts';
import type { TestGatewayOptions } from '#server/testing/gateway.ts';
import type { Texts, Values } from '../../../git/testing/edits.ts';
import { withValues } from '../../../git/testing/edits.ts';
import { imitatedHost, type IMITATIONS } from '../../../git/testing/imitations.ts';
import { CHANGES, desk } from '../../testing/desk.ts';

export const KAFKA = 'spot/aws-vng/o-e45a0001/ols-e45a0102';
export const SPARK = 'spot/aws-vng/o-e45a0001/ols-e45a0101';
export const KAFKA_TF = 'terraform/eks-data/kafka.tf';
export const TFVARS = 'terraform/eks-data/terraform.tfvars';

interface Options extends TestGatewayOptions {
  host?: keyof typeof IMITATIONS;
  /** Each repository's files. Default: the sandbox company's. */
  contents?: Record<string, Texts>;
}

/** A gateway on Spot's sandbox, whose Terraform is at a Git host on loopback. */
export async function gitDesk({
  host = 'gitea',
  contents = { 'platform/clusters': COMPANY_FILES },
  ...options
}: Options = {}) {
  const server = await imitatedHost(host, contents);
  const repositories = Object.keys(contents).map((name) => ({ name, path: 'terraform' }));
  const config = {
    connections: [{ id: 'spot', provider: 'spot', sandbox: true }],
    git: [{ ...server.config, repositories }],
    ...options.config,
  };
  const gateway = await desk(undefined, { providers, ...options, config });
  const { editor, services } = gateway;

  async function item(resource: string, values: Values) {
    const { document: base } = (await editor.get(`/api/v1/resources/${resource}`)).body;
    return { resource, base, draft: withValues(base, values) };
  }
  return {
    ...gateway,
    ...server,
    item,
    propose: async (resource: string, values: Values, extras = {}) =>
      editor.propose([await item(resource, values)], { delivery: 'pull-request', ...extras }),
    async dryRun(resource: string, values: Values, person = editor): Promise<StoredChange['items'][number]> {
      const items = [await item(resource, values)];
      const { status, body } = await person.post(`${CHANGES}?dryRun=true`, {
        title: 'Try',
        delivery: 'pull-request',
        items,
      });
      expect(status, body.detail).toBe(200);
      return body.items[0];
    },
    /** What `terraform apply` would do: a write that the gateway does not see. */
    async applyElsewhere(resource: string, values: Values) {
      const [connection, kindId, parent, id] = resource.split('/') as [string, string, string, string];
      const kind = await services.connections.kind({ connection, kind: kindId });
      const current = await kind.read(parent, id);
      await (await kind.prepareUpdate(current, withValues(current.document, values), {})).send();
    },
  };
}
