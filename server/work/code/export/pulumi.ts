import { isObject, type Json } from '#core/json.ts';
import type { CodeMapping } from '#providers/kit/code/mapping.ts';
import { camel } from '#providers/kit/code/mapping.ts';
import { quote } from '../names.ts';
import type { Argument } from './arguments.ts';
import { enclosing, listText, paragraphs, type Printable } from './layout.ts';

function keyText(key: string): string {
  // Written plainly, this key would set the object's prototype.
  if (key === '__proto__') return `[${quote(key)}]`;
  return /^[a-z_]\w*$/i.test(key) ? key : quote(key);
}

const objectText = (pairs: [string, string][]): string =>
  enclosing(
    '{',
    pairs.map(([key, value]) => `${keyText(key)}: ${value},`),
    '}',
  );

function valueText(value: Json): string {
  if (Array.isArray(value)) return listText(value.map(valueText));
  if (isObject(value)) return objectText(Object.entries(value).map(([key, item]) => [key, valueText(item)]));
  return typeof value === 'string' ? quote(value) : String(value);
}

function expressionText(argument: Argument): string {
  if (argument.sort === 'value') return valueText(argument.value);
  if (argument.sort === 'variable') {
    const { name, path } = argument.variable;
    return `config.${path === undefined ? 'require' : 'requireSecret'}(${quote(camel(name))})`;
  }
  const objects = argument.blocks.map(argumentsText);
  return argument.shape === 'object' ? objects.join('') : listText(objects);
}

const argumentsText = (list: Argument[]): string =>
  objectText(list.map((argument) => [argument.name, expressionText(argument)]));

export function pulumiText(
  target: NonNullable<CodeMapping['pulumi']>,
  { name, list, variables, comments }: Printable,
): string {
  // `@pulumi/spotinst`, but `@castai/pulumi`.
  const namespace = target.package.split(/[@/]/).findLast((part) => part !== 'pulumi');
  const usesConfig = variables.length > 0;
  return paragraphs([
    `${usesConfig ? 'import * as pulumi from "@pulumi/pulumi";\n' : ''}import * as ${namespace} from "${target.package}";`,
    usesConfig ? 'const config = new pulumi.Config();' : '',
    [
      ...comments.map((comment) => `// ${comment}`),
      `export const group = new ${namespace}.${target.class}(${quote(name)}, ${argumentsText(list)});`,
    ].join('\n'),
  ]);
}
