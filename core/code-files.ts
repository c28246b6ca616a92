import type { Format } from './api/code.ts';

export const FORMAT_TITLES: Record<Format, string> = {
  yaml: 'YAML',
  json: 'JSON',
  terraform: 'Terraform',
  pulumi: 'Pulumi',
  crossplane: 'Crossplane',
};

/** The largest file that can be imported, and the most that it may expand to. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;

/** The most files of a folder that are read together. */
export const MAX_FILES = 2000;

export const isVarFile = (path: string): boolean => /\.tfvars(?:\.json)?$/.test(path);

/** Terraform loads these without being told to. */
export const isAutomaticVarFile = (path: string): boolean =>
  /(?:(?:^|\/)terraform|\.auto)\.tfvars(?:\.json)?$/.test(path);

/** Hidden files and folders, such as `.git` and `.terraform`, and installed packages. */
export const isPassedOver = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** Code, and the templates and scripts that Terraform reads. A state file is neither. */
export const isCodeFile = (path: string): boolean =>
  /\.(?:tf|tfvars|ya?ml|json|[cm]?[jt]s|tftpl|tpl|tmpl|sh|toml)$/.test(path) &&
  !path.endsWith('package-lock.json');
