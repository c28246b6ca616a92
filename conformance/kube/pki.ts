import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Certificate {
  certificateFile: string;
  keyFile: string;
}

/** A throwaway certificate authority, made with openssl. */
export function createAuthority(directory: string) {
  function create(name: string, subject: string, more: string[]): Certificate {
    const files = {
      certificateFile: join(directory, `${name}.crt`),
      keyFile: join(directory, `${name}.key`),
    };
    const key = [
      '-newkey',
      'ec',
      '-pkeyopt',
      'ec_paramgen_curve:prime256v1',
      '-nodes',
      '-keyout',
      files.keyFile,
    ];
    const certificate = ['-subj', subject, '-days', '2', '-out', files.certificateFile, ...more];
    execFileSync('openssl', ['req', '-x509', ...key, ...certificate], { stdio: 'pipe' });
    return files;
  }

  const root = create('ca', '/CN=fleetform-test', ['-addext', 'keyUsage=critical,keyCertSign']);
  const signed = [
    '-CA',
    root.certificateFile,
    '-CAkey',
    root.keyFile,
    '-addext',
    'basicConstraints=CA:FALSE',
  ];
  return {
    file: root.certificateFile,
    pem: readFileSync(root.certificateFile, 'utf8'),
    issue: (name: string, subject: string, extension: string) =>
      create(name, subject, [...signed, '-addext', extension]),
  };
}
