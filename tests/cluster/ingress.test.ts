import { test } from 'vitest';
import { selfSigned } from '../support/certificates';
import { idle, listening, onCluster } from './kube';

test.concurrent('a domain is requested at the address of its Ingress, which has its own certificate', async (context) => {
  const { expect } = context;
  const stack = onCluster(context);
  const host = `${stack.name}.example.com`;
  const certificate = selfSigned(host);
  stack.write({ 'cert.pem': certificate.cert, 'key.pem': certificate.key });
  // The cluster has no ingress controller, so this stands in for one, and takes the certificate from the Secret.
  const conf = `server { listen 443 ssl; ssl_certificate /tls/tls.crt; ssl_certificate_key /tls/tls.key; server_name ${host};
      location / { return 200; } location /next { return 502; } }`;
  function deploy(check: string, ...flags: string[]) {
    const domain = { host, check, certificate: { cert: 'cert.pem', key: 'key.pem' } };
    stack.compose({ web: idle({ ...listening(80), expose: [80], 'x-pctl': { domain } }) });
    return stack.attempt('deploy', ...flags);
  }
  expect(await deploy('/')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(`Could not check that https://${host}`),
  });

  const [{ metadata, spec }] = await stack.list('ingress');
  const volumes = [
    { name: 'tls', secret: { secretName: spec.tls[0].secretName } },
    { name: 'conf', configMap: { name: 'controller' } },
  ];
  const volumeMounts = [
    { name: 'tls', mountPath: '/tls' },
    { name: 'conf', mountPath: '/etc/nginx/conf.d' },
  ];
  const readinessProbe = { tcpSocket: { port: 443 }, periodSeconds: 1 };
  const containers = [{ name: 'nginx', image: 'nginx:alpine', volumeMounts, readinessProbe }];
  await stack.create(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'controller' }, data: { 'default.conf': conf } },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'controller' }, spec: { containers, volumes } },
  );
  await stack.kubectl('wait', '--for=condition=Ready', '--timeout=120s', 'pod/controller');
  const status = { loadBalancer: { ingress: [{ ip: (await stack.get('pod', 'controller')).status.podIP }] } };
  await stack.kubectl('patch', 'ingress', metadata.name, '--subresource=status', '-p', JSON.stringify({ status }));

  const pods = await stack.podNames('web');
  expect(await deploy('/')).toMatchObject({
    code: 0,
    stderr: expect.not.stringMatching(/Could not check|certificate/),
  });
  const { code, stderr } = await deploy('/next', '--timeout', '10s');
  expect([code, await stack.podNames('web')]).toEqual([1, pods]);
  expect(stderr).toMatch(/\/next answers 502.*Reverted to release 1/s);
});
