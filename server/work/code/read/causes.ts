import { NON_BREAKING_SPACE } from '#core/decode.ts';
import { childNode, InputError, type Node } from '../tree.ts';

const PULUMI_ADVICE = 'Only Pulumi programs in TypeScript or JavaScript are read.';

const PULUMI_IMPORTS = {
  Python: /^(?:import pulumi\w*(?: as \w+)?[ \t]*$|from pulumi[\w.]* import )/m,
  Go: /^[ \t]*(?:\w+ )?"github\.com\/pulumi\/pulumi\/sdk/m,
  'C#': /^using Pulumi;/m,
  Java: /^import com\.pulumi\./m,
};

export const nonBreakingSpace = (line: number): InputError => new InputError(NON_BREAKING_SPACE, line);

/** Placeholders outside quotes and comments, where they break the syntax. */
const TEMPLATES = [
  [/^[^#"'\n]*?(?<!\$)\{\{/, 'a Helm or Go template: render it first, as with `helm template`'],
  [
    /^[^#"'\n]*?\$\{\w/,
    'a template with ${…} placeholders: render it first, as with `clusterctl generate yaml` or `envsubst`',
  ],
  [/^\s*(?:\{%|%\{)/, 'a template with directives: render it first'],
] as const;

/** A parser notices a placeholder on its line or soon after. One that opens a line can upset any other. */
function templateIn(text: string, faultLine: number): InputError | undefined {
  const lines = text.split('\n');
  for (const [pattern, advice] of TEMPLATES) {
    const index = lines.findIndex(
      (written, at) =>
        pattern.test(written) &&
        (at === faultLine - 1 ||
          /^\s*(?:\{\{|\{%|%\{)/.test(written) ||
          (at === faultLine - 2 && /^\s*\$\{/.test(written))),
    );
    if (index >= 0) return new InputError(`This is ${advice}, and import the result.`, index + 1);
  }
  return undefined;
}

/** A parser's fault, or the cause behind it: another language, or characters from a word processor. */
export function explained(fault: InputError, text: string): InputError {
  const { line, message } = fault;
  const [language] = Object.entries(PULUMI_IMPORTS).find(([, pattern]) => pattern.test(text)) ?? [];
  if (language !== undefined) return new InputError(`This is ${language}. ${PULUMI_ADVICE}`);
  if (line === undefined) return fault;
  const coloured = text.split('\n').findIndex((each) => each.includes('\u001b['));
  if (coloured >= 0 && message.startsWith('Not valid'))
    return new InputError(
      "This line has a terminal's colour codes. Print the text again with -no-color.",
      coloured + 1,
    );
  const template =
    /^(?:Not valid (?:YAML|JSON)|A key must|Expected a definition|".*" is already set)/.test(message) &&
    templateIn(text, line);
  if (template) return template;
  if (!message.startsWith('Not valid')) return fault;
  const written = text.split('\n')[line - 1] ?? '';
  if (written.includes('\u00a0')) return nonBreakingSpace(line);
  return /[“”]/.test(written) ? new InputError(`${message} This line has curly quotes.`, line) : fault;
}

/** Why a YAML or JSON document that fits no kind is skipped. */
export function whyNoKind(node: Node): string {
  const has = (...keys: string[]): boolean => keys.every((key) => childNode(node, key) !== undefined);
  if (has('terraform_version'))
    return "this is Terraform's state or plan as it is stored. Import what `terraform show -json` prints.";
  if (has('resource')) return "Terraform's JSON syntax is not read, only its native one.";
  if (has('runtime')) return `this is a Pulumi project file. ${PULUMI_ADVICE}`;
  return 'its fields fit no kind that Fleetform edits.';
}
