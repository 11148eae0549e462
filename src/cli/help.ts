import type { Command } from 'commander';

/** Every command's help says what it does and shows it in use. */
export function described(command: Command, description: string, ...examples: string[]): Command {
  const heading = examples.length > 1 ? 'Examples:' : 'Example:';
  const lines = examples.map((example) => `  coursepack ${example}`);
  return command.description(description).addHelpText('after', ['', heading, ...lines].join('\n'));
}
