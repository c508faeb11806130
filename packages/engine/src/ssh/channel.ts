import { Duplex } from 'node:stream';
import type { Channel } from '../base/link';
import type { SshProcess } from './process';

type Done = (error?: Error | null) => void;

const graceMs = 1_000;

/** One `docker system dial-stdio` session, as a socket. */
export class SshChannel extends Duplex implements Channel {
  bytesRead = 0;

  /** `onBroken` is called when ssh itself fails, and gives the error to end with. */
  constructor(
    private readonly ssh: SshProcess,
    onBroken: () => Promise<Error>,
  ) {
    super({ allowHalfOpen: false });
    const { stdout } = ssh.child;
    this.on('error', () => {});
    stdout.on('data', (chunk: Buffer) => {
      this.bytesRead += chunk.length;
      if (!this.destroyed && !this.push(chunk)) stdout.pause();
    });
    // Only the exit code tells the end of a stream from a cut in it.
    stdout.on('close', async () => {
      if ((await ssh.ended) !== 255) this.push(null);
      else if (!this.destroyed) this.destroy(await onBroken());
    });
  }

  ref(): void {
    this.ssh.hold(true);
  }

  unref(): void {
    this.ssh.hold(false);
  }

  override _read(): void {
    this.ssh.child.stdout.resume();
  }

  // A write fails only when the session is over, which the reading side reports once it has delivered everything.
  override _write(chunk: Buffer, _encoding: string, done: Done): void {
    this.ssh.child.stdin.write(chunk, () => done());
  }

  override _final(done: Done): void {
    this.ssh.child.stdin.end();
    done();
  }

  // sshd counts a session until its command has ended, so give that a moment to happen.
  override _destroy(error: Error | null, done: Done): void {
    const { child, ended } = this.ssh;
    child.stdin.destroy();
    child.stdout.resume();
    const timer = setTimeout(() => child.kill('SIGKILL'), graceMs).unref();
    void ended.then(() => clearTimeout(timer));
    done(error);
  }
}
