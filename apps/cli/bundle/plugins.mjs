import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** dockerode loads its HTTP and SSH clients, builder and tar packer at once. pctl has its own, and calls none of them. */
const unusedByPctl = {
  name: 'unused',
  setup(bundler) {
    const filter = /^(\.\/(ssh|http|http_duplex|session|buildkit)|tar-fs|split-ca|debug)$/;
    bundler.onResolve({ filter }, ({ path, importer }) =>
      /[\\/](dockerode|docker-modem)[\\/]lib[\\/]/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'unused' }, ({ path }) => ({
      contents:
        path === 'debug'
          ? 'module.exports = () => () => {};'
          : `module.exports = () => { throw new Error('${path} of dockerode is not in this bundle'); };`,
    }));
  },
};

/** Each of these takes Node up to 2 ms to load, and a deploy with nothing to do uses none. They load at first use. */
const lateBuiltins = {
  name: 'late',
  setup(bundler) {
    const filter = /^node:(child_process|fs\/promises|module|readline|stream\/consumers|timers\/promises)$/;
    bundler.onResolve({ filter }, ({ path, namespace }) =>
      namespace === 'late' ? { path, external: true } : { path, namespace: 'late' },
    );
    bundler.onLoad({ filter: /./, namespace: 'late' }, ({ path }) => ({
      contents: `let loaded;
        for (const name of ${JSON.stringify(Object.keys(createRequire(import.meta.url)(path)))})
          Object.defineProperty(exports, name, { enumerable: true, get: () => (loaded ??= require('${path}'))[name] });`,
    }));
  },
};

/** An `import()` of a computed name loads a user's module, and goes through the loader. */
const usersModules = {
  name: 'users-modules',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/\bimport\((?=\w)/g, 'importModule('),
      loader: 'ts',
    }));
  },
};

export const plugins = [unusedByPctl, lateBuiltins, usersModules];
