import { PctlError } from '@pctl/core/provider';
import type { SshTarget } from './target';

type Explanations = [RegExp, string][];

/** Why `ssh` could not log in, from what it printed. */
export function loginFailure({ description, host, user, port }: SshTarget, stderr: string): PctlError {
  const command = `ssh ${port ? `-p ${port} ` : ''}${user ? `${user}@` : ''}${host}`;
  const stored = /^Host key for (\S+) has changed/m.exec(stderr)?.[1] ?? host;
  return explain(
    stderr,
    `Cannot connect to ${description} over SSH (${lastLine(stderr)}); check that "${command}" works.`,
    [
      [
        /IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/,
        `The SSH host key of ${host} has changed, which can mean an attack; if the server was reinstalled, remove the old key with "ssh-keygen -R '${stored}'" and check the new one with "${command}".`,
      ],
      [
        /Host key verification failed/,
        `The SSH host key of ${host} is not known; run "${command}" once and check its fingerprint, or add the key to known_hosts.`,
      ],
      [
        /UNPROTECTED PRIVATE KEY/,
        `ssh ignores the key for ${description} because others can read it; run "chmod 600" on the key file.`,
      ],
      [
        /Permission denied \(|Too many authentication failures/,
        `${description} refused the SSH login; check the user, and load the right key with "ssh-add" or name it with "key".`,
      ],
    ],
  );
}

/** Why a logged-in session did not reach the engine, from what the server printed. */
export function sessionFailure({ description, sudo }: SshTarget, stderr: string): PctlError {
  const command = `${sudo ? 'sudo ' : ''}docker version`;
  return explain(
    stderr,
    `Cannot reach Docker on ${description} (${lastLine(stderr)}); check that "${command}" works there.`,
    [
      [
        /sudo.*(password is required|authentication is required|terminal is required|must have a tty)|sudoers|not allowed to execute/,
        `sudo on ${description} wants a password or does not allow docker; give the user a NOPASSWD rule for docker, or add it to the "docker" group and turn "sudo" off.`,
      ],
      [
        /sudo: (command )?not found|not found: sudo/,
        `There is no sudo on ${description}; install it, or turn "sudo" off.`,
      ],
      [
        /docker: (command )?not found|not found: docker/,
        `There is no docker command on ${description}; install Docker Engine on the server.`,
      ],
      [
        /permission denied/i,
        `${description} may not use the server's Docker socket; turn "sudo" on (--sudo), or add the user to the "docker" group.`,
      ],
      [
        /daemon (is )?running|dial unix/,
        `Docker is not running on ${description}; start it there, for example with "systemctl start docker".`,
      ],
    ],
  );
}

function explain(stderr: string, otherwise: string, explanations: Explanations): PctlError {
  const message = explanations.find(([pattern]) => pattern.test(stderr))?.[1] ?? otherwise;
  return new PctlError('unreachable', message, { cause: new Error(stderr.trim()) });
}

function lastLine(stderr: string): string {
  // A failed jump host gives its reason first, and then ssh adds lines that say nothing.
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() && !line.includes('UNKNOWN port 65535'));
  return lines.at(-1)?.replace(/^ssh: |\.$/g, '') ?? 'it ended without a word';
}
