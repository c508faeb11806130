import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Both streams, in the order in which they came. */
  all: string;
}

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
}

/** Starts a program. `ended` never rejects for an exit status; `output` is what it has printed so far. */
export function launch(program: string, args: string[], { cwd, env, input }: RunOptions = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '', all: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      output.all += text;
    });
  }
  child.stdin.on('error', () => undefined).end(input);
  const ended = new Promise<Ran>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...output }));
  });
  return { child, output, ended };
}

/** Runs a program that must succeed, and returns its trimmed output. */
export async function must(program: string, args: string[], options?: RunOptions) {
  const { code, stdout, all } = await launch(program, args, options).ended;
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code}:\n${all}`);
  return stdout.trim();
}

/** Polls until `probe` gives something truthy without throwing. A long wait asks less often, as most probes run a program. */
export async function eventually<Value>(probe: () => Value | Promise<Value>, limitMs = 60_000) {
  let failure: unknown = new Error(`Still waiting for ${probe}`);
  const start = Date.now();
  const pause = () => sleep(Math.min(500, 100 + (Date.now() - start) / 20));
  for (; Date.now() < start + limitMs; await pause()) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

/** No other test on the testbed is given the port after this, be it for a server or for later. */
function claim(port: number) {
  if (!process.env.TESTBED_DIR) return true;
  const ports = join(process.env.TESTBED_DIR, 'ports');
  mkdirSync(ports, { recursive: true });
  // It returns nothing for a folder that exists.
  return mkdirSync(join(ports, `${port}`), { recursive: true }) !== undefined;
}

/** Below the ports that `pctl serve`, the cluster and the kernel hand out, so that none of them takes it first. */
export async function freePort(): Promise<number> {
  const port = 10_000 + Math.floor(Math.random() * 10_000);
  if (!claim(port)) return freePort();
  const server = createServer();
  const isFree = await new Promise((resolve) =>
    server.once('error', () => resolve(false)).listen(port, () => server.close(() => resolve(true))),
  );
  return isFree ? port : freePort();
}
