import { setAt } from '#core/pointer.ts';
import { recordedSandbox } from '../../kit/testing/recorded.ts';
import { spot } from '../index.ts';

/** One seeded resource of each kind: kind, parent and id. */
export const STOREFRONT = ['aks-vng', 'o-a1c5e001', 'vng-0a11ce01'] as const;
export const SEARCH = ['aks-vng', 'o-a1c5e001', 'vng-0a11ce02'] as const;
export const PREVIEWS = ['aks-vng', 'o-a1c5e002', 'vng-0a11ce04'] as const;
export const SPARK = ['aws-vng', 'o-e45a0001', 'ols-e45a0101'] as const;
export const KAFKA = ['aws-vng', 'o-e45a0001', 'ols-e45a0102'] as const;
export const DASHBOARDS = ['gke-vng', 'o-9ce00001', 'ols-9ce00101'] as const;
export const ORDER_QUEUE = ['ecs-vng', 'o-ec5a0001', 'ols-ec5a0101'] as const;
export const BILLING = ['beanstalk-group', '-', 'sig-be4a5701'] as const;
export const AKS_PRODUCTION = ['aks-cluster', '-', 'o-a1c5e001'] as const;
export const EKS_DATA = ['aws-cluster', '-', 'o-e45a0001'] as const;
export const GKE_ANALYTICS = ['gke-cluster', '-', 'o-9ce00001'] as const;
export const ECS_SERVICES = ['ecs-cluster', '-', 'o-ec5a0001'] as const;
export const BUILD_AGENTS = ['aws-group', '-', 'sig-c1c1c101'] as const;
export const TRANSCODERS = ['gcp-group', '-', 'sig-9c900101'] as const;
export const THUMBNAILERS = ['azure-group', '-', 'sig-a2e00101'] as const;

export const urlTo = (path: string, query = '') =>
  `https://spot.sandbox.invalid${path}?accountId=act-5a4db0c5${query}`;

export const edited = (document, edits) =>
  Object.entries(edits).reduce((draft, [pointer, value]) => setAt(draft, pointer, value), document);

/** A group in a fresh sandbox, or in the one that is given. */
export async function open([kindId, parent, id]: readonly string[], sandbox = recordedSandbox(spot)) {
  const kind = await sandbox.kind(kindId);
  const read = () => kind.read(parent, id);

  async function prepare(edits, options = {}) {
    const current = await read();
    return kind.prepareUpdate(current, edited(current.document, edits), options);
  }

  /** Sends a prepared write, and gives the request that reached the sandbox. */
  async function sent(preparing) {
    await (await preparing).send();
    return sandbox.requests.at(-1);
  }

  return {
    sandbox,
    kind,
    parent,
    read,
    prepare,
    save: (edits, options = {}) => sent(prepare(edits, options)),
    remove: async (options = {}) => sent(kind.prepareDelete(await read(), options)),
    act: async (name, parameters = {}) => sent(kind.prepareAction(await read(), name, parameters)),
    activity: async () => kind.activity(await read()),
    nodes: async () => (await kind.nodes(await read())).items,
  };
}
