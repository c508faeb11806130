import { PctlError } from '@pctl/core/provider';

const HOST = /^([a-z]+(?:-[a-z]+\d+)?)-docker\.pkg\.dev(?:\/|$)/;

export interface ImageNames {
  /** The resource names of the location, the repository and the image. */
  location: string;
  repository: string;
  image: string;
  repositoryId: string;
}

/** Whether the whole host is one of Artifact Registry's. */
export function isArtifactRegistry(url: string): boolean {
  return HOST.test(url);
}

export function namesOf(url: string): ImageNames {
  const region = HOST.exec(url)?.[1];
  const [, ...parts] = url.split('/');
  // The project `example.com:shop` is written `example.com/shop`.
  const project = parts.splice(0, parts[0]?.includes('.') ? 2 : 1).join(':');
  const [repositoryId, ...path] = parts;
  if (!region || !repositoryId || path.length === 0)
    throw new PctlError('invalid', `${url} is not of the form LOCATION-docker.pkg.dev/PROJECT/REPOSITORY/IMAGE`);
  const location = `projects/${project}/locations/${region}`;
  const repository = `${location}/repositories/${repositoryId}`;
  return { location, repository, repositoryId, image: `${repository}/packages/${path.join('%2F')}` };
}
