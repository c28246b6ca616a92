// What a MachineDeployment's CRD admits, and yet gives no working machine.
import type { Issue } from '#core/issue.ts';
import type { Json, JsonObject } from '#core/json.ts';
import { idOf, type ResourceType } from '../../client/discovery.ts';
import type { Cluster } from '../../cluster.ts';
import { textAt } from '../../../kit/read.ts';
import { suggestingAt, valuesIn } from '../notes.ts';
import type { Suggestions } from '../overlay.ts';
import { MACHINE } from './fields.ts';

export const TEMPLATE = `${MACHINE}/infrastructureRef`;
const VERSION = `${MACHINE}/version`;

const nameIn = (template: Json): string => textAt(template, '/metadata/name') ?? '';

const isMachineTemplate = ({ group, kind }: ResourceType): boolean =>
  group === 'infrastructure.cluster.x-k8s.io' && kind.endsWith('MachineTemplate');

/** Offers the namespace's machine templates, and warns of another. A kind that cannot be read is not judged. */
export async function suggestTemplates(
  cluster: Cluster,
  namespace: string | undefined,
): Promise<Suggestions> {
  const reading = (await cluster.types()).filter(isMachineTemplate).map(async (type) => {
    const templates = await cluster.objectsOf(idOf(type), namespace).catch(() => undefined);
    return templates ? [{ kind: type.kind, templates }] : [];
  });
  const read = (await Promise.all(reading)).flat();
  const warnings = read.map(({ kind, templates }) => ({
    rule: `!has(self.name) || !has(self.kind) || self.kind != '${kind}' || self.name in ${JSON.stringify(['', ...templates.map(nameIn)])}`,
    message: `The namespace has no ${kind} of this name. Until one exists, no machine can be started.`,
    fieldPath: '.name',
  }));
  const offered = valuesIn(
    read.flatMap(({ templates }) => templates),
    '/metadata/name',
  );
  return { fields: { ...suggestingAt(`${TEMPLATE}/name`, offered), [TEMPLATE]: { warnings } } };
}

/** Major, minor and patch. Cluster API adds a missing "v" itself. */
const numbersIn = (version = ''): number[] | undefined =>
  /^v?(\d+)\.(\d+)\.(\d+)(?:[-+][\w.+-]+)?$/.exec(version)?.slice(1).map(Number);

export function versionWarnings(document: JsonObject, before?: JsonObject): Issue[] {
  const [version, old] = [textAt(document, VERSION), before && textAt(before, VERSION)];
  if (version === undefined || version === old) return [];
  const warning = (message: string): Issue[] => [{ path: VERSION, message, severity: 'warning' }];
  const [is, was] = [numbersIn(version), numbersIn(old)];
  if (!is) return warning('This is not a Kubernetes version, such as v1.33.4.');
  const step = was?.map((number, index) => (is[index] ?? 0) - number).find((change) => change !== 0) ?? 0;
  return step < 0
    ? warning(`This is a downgrade from ${old}. Check that the control plane and the workloads support it.`)
    : [];
}
