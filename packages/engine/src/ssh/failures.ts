import { dockerWords } from '../base/docker-words';
import type { SshTarget } from './target';

const SUDO_REFUSES =
  /sudo.*(password is required|authentication is required|terminal is required|must have a tty)|sudoers|not allowed to execute/;

/** Why `ssh` could not log in, from what it printed. */
export function loginAdvice({ description, host, user, port }: SshTarget, stderr: string): string {
  const command = `ssh ${port ? `-p ${port} ` : ''}${user ? `${user}@` : ''}${host}`;
  const stored = /^Host key for (\S+) has changed/m.exec(stderr)?.[1] ?? host;
  if (/IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/.test(stderr))
    return `The SSH host key of ${host} has changed, which can mean an attack; if the server was reinstalled, remove the old key with "ssh-keygen -R '${stored}'" and check the new one with "${command}".`;
  if (/Host key verification failed/.test(stderr))
    return `The SSH host key of ${host} is not known; run "${command}" once and check its fingerprint, or add the key to known_hosts.`;
  if (/UNPROTECTED PRIVATE KEY/.test(stderr))
    return `ssh ignores the key for ${description} because others can read it; run "chmod 600" on the key file.`;
  if (/Permission denied \(|Too many authentication failures/.test(stderr))
    return `${description} refused the SSH login; check the user, and load the right key with "ssh-add" or name it with "key".`;
  return `Cannot connect to ${description} over SSH (${lastLine(stderr)}); check that "${command}" works.`;
}

/** Why a logged-in session did not reach the engine, from what the server printed. */
export function sessionAdvice({ description, sudo }: SshTarget, stderr: string): string {
  if (SUDO_REFUSES.test(stderr))
    return `sudo on ${description} wants a password or does not allow docker; give the user a NOPASSWD rule for docker, or add it to the "docker" group and turn "sudo" off.`;
  if (/sudo: (command )?not found|not found: sudo/.test(stderr))
    return `There is no sudo on ${description}; install it, or turn "sudo" off.`;
  if (/docker: (command )?not found|not found: docker/.test(stderr))
    return `There is no docker command on ${description}; install Docker Engine on the server.`;
  if (/permission denied/i.test(stderr))
    return `${description} may not use the server's Docker socket; turn "sudo" on (--sudo), or add the user to the "docker" group.`;
  if (dockerWords.notRunning.test(stderr))
    return `Docker is not running on ${description}; start it there, for example with "systemctl start docker".`;
  return `Cannot reach Docker on ${description} (${lastLine(stderr)}); check that "${sudo ? 'sudo ' : ''}docker version" works there.`;
}

function lastLine(stderr: string): string {
  // A failed jump host gives its reason first, and then ssh adds lines that say nothing.
  const lines = stderr.split(/[\r\n]+/).filter((line) => line.trim() && !line.includes('UNKNOWN port 65535'));
  return lines.at(-1)?.replace(/^ssh: |\.$/g, '') ?? 'it ended without a word';
}
