import type { ModuleInput, ModuleResource, VendorModule } from '#providers/kit/code/modules.ts';
import {
  childNode,
  listNode,
  objectNode,
  scalarNode,
  toJson,
  unknownNode,
  withoutKeys,
  type Node,
  type ObjectNode,
} from '../../tree.ts';
import { settled } from '../hcl/evaluate.ts';
import { asBoolean, asEntries, isNull } from '../hcl/values.ts';

export interface Remark {
  line: number;
  message: string;
}

/** A module call's `source`, from the registry or from GitHub, at any version. */
export function vendorModuleAt(source: string, modules: VendorModule[]): VendorModule | undefined {
  const address = source.toLowerCase().replace(/^registry\.(?:terraform\.io|opentofu\.org)\//, '');
  const [, onGitHub] = /(?:^|[/@:])github\.com[/:]([\w-]+\/[\w-]+)(?:\.git)?(?:\?|$)/.exec(address) ?? [];
  return modules.find(({ registry, repository }) => registry === address || repository === onGitHub);
}

/** `node` with `change` applied at a path. A list on the way stands for each of its blocks. */
function changedAt(
  node: Node | undefined,
  [key, ...rest]: string[],
  line: number,
  change: (old?: Node) => Node | undefined,
): Node | undefined {
  if (key === undefined) return change(node);
  if (node?.kind === 'list')
    return listNode(
      node.items.map((item) => changedAt(item, [key, ...rest], line, change) ?? item),
      node.line,
    );
  if (node && node.kind !== 'object') return node;
  const child = changedAt(node?.entries.get(key), rest, line, change);
  if (!child) return node && withoutKeys(node, [key]);
  return objectNode(new Map([...(node?.entries ?? []), [key, child]]), node?.line ?? line, node?.gaps);
}

function nested(value: Node, nests: NonNullable<ModuleInput['nests']>): Node {
  if (value.kind === 'list')
    return listNode(
      value.items.map((item) => nested(item, nests)),
      value.line,
    );
  if (value.kind !== 'object') return value;
  const inner = new Map([...value.entries].filter(([name]) => nests.fields.includes(name)));
  if (inner.size === 0) return value;
  return (
    changedAt(withoutKeys(value, nests.fields), [nests.into], value.line, () =>
      objectNode(inner, value.line),
    ) ?? value
  );
}

/** Undefined where the module's other inputs switch it off. */
function valueFor(name: string, value: Node, input: ModuleInput, inputs: ObjectNode): Node | undefined {
  const { line } = value;
  const { pairs, nests, onlyWith, onlyWithout, unknown } = input;
  if (unknown !== undefined) return { ...unknownNode(name, line), cause: unknown };
  function isOn(other: string): boolean {
    const node = childNode(inputs, other);
    return (
      node !== undefined && !isNull(node) && (node.kind === 'list' ? node.items.length > 0 : asBoolean(node))
    );
  }
  const counts = settled({ source: name, line }, () =>
    scalarNode((!onlyWith || isOn(onlyWith)) && !(onlyWithout && isOn(onlyWithout)), line),
  );
  if (counts.kind === 'unknown') return { ...counts, cause: `it depends on ${onlyWith ?? onlyWithout}` };
  if (toJson(counts) === false) return undefined;
  if (!pairs || value.kind === 'unknown') return nests ? nested(value, nests) : value;
  const blockOf = ([key, item]: [string, Node]): Node =>
    objectNode(
      new Map([
        [pairs[0], scalarNode(key, item.line)],
        [pairs[1], item],
      ]),
      item.line,
    );
  return settled({ source: name, line }, () => listNode(asEntries(value).map(blockOf), line));
}

/** The arguments that a module gives its resource for these inputs. The module's own defaults are not added. */
export function argumentsFrom(
  resource: ModuleResource,
  inputs: ObjectNode,
): { node: Node; remarks: Remark[] } {
  const remarks: Remark[] = [];
  const leftOut = (name: string, line: number, reason: string): undefined =>
    void remarks.push({ line, message: `${JSON.stringify(name)} is left out: ${reason}.` });
  let node: Node = withoutKeys(inputs, Object.keys(resource.inputs));
  // In the table's order, so that a block is there before what goes into it.
  for (const [name, input] of Object.entries(resource.inputs)) {
    const given = inputs.entries.get(name);
    if (!given || input.to === undefined) continue;
    // A null says nothing here: a block of nulls would still be an item of its list.
    if (isNull(given) && (input.to.includes('.') || input.unknown !== undefined)) continue;
    const value = isNull(given) ? given : valueFor(name, given, input, inputs);
    if (value) node = changedAt(node, input.to.split('.'), given.line, () => value) ?? node;
    else
      leftOut(
        name,
        given.line,
        `the module uses it only ${input.onlyWith ? `with ${input.onlyWith}` : `without ${input.onlyWithout}`}`,
      );
  }
  for (const path of resource.dropped ?? []) {
    const drop = (old?: Node): undefined =>
      old && !isNull(old) ? leftOut(path, old.line, 'the module does not pass it on') : undefined;
    node = changedAt(node, path.split('.'), node.line, drop) ?? node;
  }
  return { node, remarks };
}

/** An entry of a module's map of resources, which its key names unless it has a name. */
export const namedByKey = (key: string, entry: ObjectNode): ObjectNode =>
  objectNode(new Map([['name', scalarNode(key, entry.line)], ...entry.entries]), entry.line, entry.gaps);
