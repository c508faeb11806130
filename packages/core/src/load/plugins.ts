import { messageOf, PctlError, type Problem } from '../base/errors';
import { quote } from '../masking/quote';
import type { Stack } from '../stack/schema';
import { type ModuleContext, userExport } from './modules';

/** The commands for which plugins run. */
export type PluginCommand = 'deploy' | 'destroy' | 'plan' | 'validate' | 'render';

export interface PluginContext {
  command: PluginCommand;
  cwd: string;
  /** The absolute path of this deployment's state file. */
  stateFile: string;
  /** Aborts on Ctrl-C. The command then ends without waiting for the plugin. */
  signal?: AbortSignal;
}

/** Changes the stack in place. What it returns is ignored. */
export type Plugin = (parsed: Stack, context: PluginContext) => unknown;

/** Runs the stack's plugins in order, and returns warnings. All are loaded before the first one runs. */
export async function runPlugins(stack: Stack, context: PluginContext, modules: ModuleContext): Promise<Problem[]> {
  const plugins: [string, unknown][] = [];
  for (const specifier of stack.plugin) plugins.push([specifier, await userExport('Plugin', specifier, modules)]);

  const warnings: Problem[] = [];
  for (const [specifier, plugin] of plugins) {
    context.signal?.throwIfAborted();
    try {
      if (typeof plugin === 'function') await plugin(stack, context);
      else warnings.push({ message: `Plugin "${specifier}" exports no function and was skipped` });
    } catch (error) {
      throw new PctlError('failed', `Plugin "${specifier}" failed: ${quote(messageOf(error))}`, { cause: error });
    }
  }
  return warnings;
}
