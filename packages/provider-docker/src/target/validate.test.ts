import { normalizeStack, validateStack } from '@pctl/core';
import { expect, test } from 'vitest';
import { validateServices } from './validate';

function serviceOf(name, { replicas = 1, container, ...settings }) {
  const given = { image: 'a', scale: { replica: 1 }, provider: { name: 'docker' }, ...settings };
  const [service] = normalizeStack(validateStack({ name: 'shop', services: { [name]: given } }).stack);
  return { ...service, replicas: { min: replicas, max: replicas }, container: { ...service.container, ...container } };
}

const domain = 'shop.example.com';

test.each([
  [{ ports: ['80:80'] }, { ports: ['80:81'] }, ['"a" and "b" both want host port 80']],
  [{ ports: ['80:80'] }, { ports: ['80:80/udp'] }, []],
  [{ ports: ['127.0.0.1:80:80'] }, { ports: ['127.0.0.2:80:80'] }, []],
  [{ ports: ['80:80'], replicas: 0 }, { ports: ['80:80'] }, []],
  [{ domain }, { domain }, [`"a" and "b" both want the domain ${domain}`]],
  [{ replicas: 2 }, { container: { name: 'shop-a-2' } }, ['"a" and "b" both want the container name shop-a-2']],
  [{ ports: ['80:80'], replicas: 2 }, {}, []],
  [{ ports: ['53:53/udp'], replicas: 2 }, {}, [expect.stringContaining('cannot share a fixed host port')]],
  [{ domain, container: { networkMode: 'host' } }, {}, ['"a" has a domain, so it cannot have a network mode']],
  [{ container: { networkMode: 'service:b' } }, {}, []],
  [{ container: { networkMode: 'service:b' } }, { replicas: 0 }, [expect.stringContaining('on the same engine')]],
])('%j beside %j', (a, b, messages) => {
  const { refusals } = validateServices([serviceOf('a', a), serviceOf('b', b)]);
  expect(refusals.map(({ message }) => message)).toEqual(messages);
});
