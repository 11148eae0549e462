import type { Command } from 'commander';

/** Every command's help says what it does and shows it in use. */
export function described(command: Command, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  coursepack ${example}`);
  return command.description(description).addHelpText('after', ['', 'Example:', ...lines].join('\n'));
}
