#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { CLOUDS } from '#core/machines/catalog.ts';
import { FORMAT_TITLES } from '#core/code-files.ts';
import manifest from '../../package.json' with { type: 'json' };
import { ConfigError } from '#server/base/errors.ts';
import { ExitError } from './exit.ts';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 3600) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, up to 3600.');
}

/** Loads a command's code only when it runs, so that no command pays for another. */
function lazily<Arguments extends unknown[]>(
  load: () => Promise<{ run: (...parameters: Arguments) => void | Promise<void> }>,
): (...parameters: Arguments) => Promise<void> {
  return async (...parameters) => (await load()).run(...parameters);
}

const varFileOption = (): Option =>
  new Option('--var-file <file>', "values for Terraform's variables; repeat for more").argParser(
    (file, earlier: string[] | undefined) => [...(earlier ?? []), file],
  );

const PATHS = 'files and folders of YAML, JSON, Terraform or Pulumi; - for standard input';

const program = new Command('fleetform')
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

program
  .command('serve')
  .description('serve the app and its API; with neither --config nor --from-env, the sandbox')
  .addOption(new Option('--config <file>', 'configuration file').conflicts('fromEnv'))
  .option('--from-env', "connect with the vendors' own variables and KUBECONFIG")
  .addOption(new Option('--large', 'a sandbox of forty clusters').conflicts(['config', 'fromEnv']))
  .addOption(
    new Option('--faults', 'add sandbox connections that fail on purpose').conflicts(['config', 'fromEnv']),
  )
  .option('--port <number>', 'port to listen on; 0 takes a free one', parsePort, 4600)
  .option('--host <address>', 'address to listen on', '127.0.0.1')
  .option('--data <folder>', 'folder for all stored state (default: .fleetform)')
  .addOption(
    new Option('--log-level <level>', 'least level to log').choices(['debug', 'info', 'warn', 'error']),
  )
  .action(lazily(() => import('./serve.ts')));

program
  .command('doctor')
  .description('try each connection, Git host and the database; nothing is written')
  .addOption(new Option('--config <file>', 'configuration file').conflicts('fromEnv'))
  .option('--from-env', "connect with the vendors' own variables and KUBECONFIG")
  .option('--data <folder>', 'folder for all stored state (default: .fleetform)')
  .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json']).default('text'))
  .option('--details', "add names and the providers' own messages, which are not fit to share")
  .option('--strict', 'exit with 1 for a warning too')
  .option('--timeout <seconds>', 'when to stop waiting for answers', parseSeconds, 50)
  .action(lazily(() => import('./doctor.ts')));

program
  .command('validate')
  .description('check the definitions in files and folders')
  .argument('<path...>', PATHS)
  .addOption(
    new Option('--crd <file>', 'CustomResourceDefinitions to check manifests against').conflicts('kind'),
  )
  .option('--kind <provider/kind>', 'the kind to check against, such as spot/aks-vng')
  .option('--old <file>', 'the version that this one replaces')
  .addOption(
    new Option(
      '--gateway <url>',
      'a gateway whose connections supply the CRDs; FLEETFORM_TOKEN signs in',
    ).conflicts('kind'),
  )
  .option('--connection <id>', 'which connection, where several have a kind')
  .addOption(varFileOption())
  .option('--json', 'print {valid, issues}')
  .action(lazily(() => import('./validate.ts')));

program
  .command('plan')
  .description('show what the definitions in files and folders would change; nothing is written')
  .argument('<path...>', PATHS)
  .requiredOption('--gateway <url>', 'the gateway to ask; FLEETFORM_TOKEN signs in')
  .option('--connection <id>', 'which connection, where several could hold a definition')
  .option('--parent <id>', 'the cluster or namespace, by id or name, where a file does not say')
  .option('--kind <provider/kind>', "the kind of a provider's document, where it fits several")
  .addOption(varFileOption())
  .addOption(
    new Option('--format <format>', 'how to print it').choices(['text', 'markdown', 'json']).default('text'),
  )
  .action(lazily(() => import('./plan.ts')));

program
  .command('convert')
  .description('print a definition in another format, and notes on standard error')
  .argument('<path>', 'a file or folder of YAML, JSON, Terraform or Pulumi; - for standard input')
  .addOption(
    new Option('--to <format>', 'format to print').choices(Object.keys(FORMAT_TITLES)).makeOptionMandatory(),
  )
  .option('--kind <provider/kind>', 'its kind, where the file does not tell')
  .option('--name <name>', 'which definition, in a file of several')
  .addOption(varFileOption())
  .action(lazily(() => import('./convert.ts')));

program
  .command('token')
  .description('print a signed token')
  .requiredOption('--config <file>', 'configuration file that holds auth.secret')
  .addOption(
    new Option('--role <role>', 'what it may do')
      .choices(['viewer', 'proposer', 'editor'])
      .makeOptionMandatory(),
  )
  .option('--scope <path...>', 'connection[/kind[/parent[/id]]]; repeat for more (default: everything)')
  .option('--ttl <duration>', 'how long it lasts', '15m')
  .option('--subject <name>', 'who history names', 'token')
  .action(lazily(() => import('./token.ts')));

program
  .command('catalog')
  .description('manage the catalogue of machines and prices')
  .command('update')
  .description("load current machines and prices from the clouds' feeds")
  .option('--config <file>', "configuration file with the Hetzner token and any mirrors' addresses")
  .option('--data <folder>', 'folder for all stored state (default: .fleetform)')
  .option('--from <folder>', 'read saved copies of the feeds instead of fetching them')
  .addOption(new Option('--cloud <name...>', 'only these clouds').choices(CLOUDS))
  .action(lazily(() => import('./catalog.ts')));

// A reader such as `head` may stop listening, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof ExitError || error instanceof ConfigError) {
    process.stderr.write(`${error.message}\n`);
    process.exitCode = error instanceof ExitError ? error.exitCode : 2;
  } else {
    throw error;
  }
}
