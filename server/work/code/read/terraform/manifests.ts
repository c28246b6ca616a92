import { own } from '#core/json.ts';
import { childNode, InputError, mapTree, unknownNode, type Node } from '../../tree.ts';
import { documentsIn } from '../hcl/embedded-yaml.ts';
import { NotKnown } from '../hcl/values.ts';

/** The resources that hold a Kubernetes manifest, and the argument that holds it. */
const HOLDERS: Record<string, string> = { kubectl_manifest: 'yaml_body', kubernetes_manifest: 'manifest' };

export const manifestArgumentOf = (type: string): string | undefined => own(HOLDERS, type);

/**
 * The manifests in a resource's arguments. One that cannot be read is unknown, with the cause. `isHeredoc`: the
 * text starts on the line after its argument, so its lines are the file's.
 */
export function manifestsIn(type: string, given: Node, isHeredoc = false): Node[] {
  const name = manifestArgumentOf(type) ?? '';
  const value = childNode(given, name) ?? unknownNode(name, given.line);
  const { line } = value;
  if (value.kind === 'object') return [mapTree(value, (node) => ({ ...node, spelling: undefined }))];
  if (value.kind === 'list' || (value.kind === 'scalar' && typeof value.value !== 'string'))
    return [{ ...unknownNode(name, line), cause: 'it is no manifest' }];
  try {
    const namespace = childNode(given, 'override_namespace');
    return documentsIn(value)
      .map((document) =>
        mapTree(document, (node) => ({ ...node, line: isHeredoc ? line + node.line : line })),
      )
      .map((document) => withNamespace(document, namespace));
  } catch (error) {
    if (error instanceof NotKnown) return [value];
    if (!(error instanceof InputError)) throw error;
    const cause = `${error.message.replace(/\.$/, '')}${error.line ? `, on line ${error.line} of its text` : ''}`;
    return [{ ...unknownNode(name, line), cause }];
  }
}

function withNamespace(document: Node, namespace: Node | undefined): Node {
  const metadata = childNode(document, 'metadata');
  const isSet = namespace && !(namespace.kind === 'scalar' && !namespace.value);
  if (!isSet || document.kind !== 'object' || metadata?.kind !== 'object') return document;
  const moved = { ...metadata, entries: new Map([...metadata.entries, ['namespace', namespace]]) };
  return { ...document, entries: new Map([...document.entries, ['metadata', moved]]) };
}
