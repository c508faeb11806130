import { posix } from 'node:path';
import { type Built, cmd, lines, type Repository } from './repository';

const WEB_ROOT = '/usr/share/nginx/html';

/** The stage that serves a folder. What only describes the repository, such as `.env`, is not published. */
export function servingStage(from: string, isSinglePage = false): string {
  // A full address in a redirect would lose the app's port, or its HTTPS.
  const settings = ['listen 80;', `root ${WEB_ROOT};`, 'absolute_redirect off;'];
  if (isSinglePage) settings.push('try_files $uri $uri/ /index.html;');
  const hidden = "-name '.*' ! -name .well-known -o -name Dockerfile -o -name 'pctl.*' -o -name '*compose*.y*ml'";
  return lines(
    'FROM nginx:1.30-alpine',
    `RUN rm -rf ${WEB_ROOT}`,
    `COPY ${from} ${WEB_ROOT}`,
    `RUN find ${WEB_ROOT} \\( ${hidden} \\) -prune -exec rm -rf {} +`,
    `RUN echo 'server { ${settings.join(' ')} }' > /etc/nginx/conf.d/default.conf`,
    'EXPOSE 80',
    cmd('nginx', '-g', 'daemon off;'),
  );
}

export async function staticSite(_repository: Repository, index: string): Promise<Built> {
  return { dockerfile: servingStage(posix.dirname(index)), port: 80 };
}
