#!/usr/bin/env sh
// 2>/dev/null; exec node -- "$0" "$@"

// The line above is a comment to Node and a command to sh. Without its `--`, Node 20 takes our --env-file for its own
// and obeys the NODE_OPTIONS in that file. `env -S` would be plainer, but Alpine has none.

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { homedir } = require('node:os');
const { dirname, isAbsolute, join } = require('node:path');
const { Script } = require('node:vm');

const bundle = join(__dirname, '../dist/pctl.cjs');
const source = fs.readFileSync(bundle);

const digest = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');
const isOurs = ({ uid, mode }) => uid === process.getuid() && (mode & 0o022) === 0;

function cacheFile() {
  const { XDG_CACHE_HOME = '' } = process.env;
  const home = isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), '.cache');
  return join(home, 'pctl', `code-${process.version}-${process.arch}-${digest(bundle).slice(0, 12)}`);
}

/** V8 runs cached code unchecked, so it must be this user's, undamaged, and made from this very bundle. */
function readCache() {
  try {
    const file = fs.openSync(cacheFile());
    const bytes = isOurs(fs.fstatSync(file)) ? fs.readFileSync(file) : Buffer.alloc(0);
    fs.closeSync(file);
    const end = bytes.indexOf('\n');
    const { sum, covers } = JSON.parse(bytes.subarray(0, end));
    const code = bytes.subarray(end + 1);
    return sum === digest(source, code) ? { code, covers } : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(code, covers) {
  try {
    const file = cacheFile();
    // Under sudo, HOME may be someone else's, who could no longer write to a folder that we made there.
    let existing = dirname(file);
    while (!fs.existsSync(existing)) existing = dirname(existing);
    if (fs.statSync(existing).uid !== process.getuid()) return;
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const header = Buffer.from(`${JSON.stringify({ sum: digest(source, code), covers })}\n`);
    fs.writeFileSync(`${file}.${process.pid}`, Buffer.concat([header, code]), { mode: 0o600, flag: 'wx' });
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // The next start is slower, and no less right.
  }
}

/** V8 compiles a function when it first runs, so each kind of run has something to add to the cache. */
function kindOfRun(args, status) {
  const command = /^[a-z]*$/.test(args[0]) ? args[0] : 'help';
  return [command, status === 1 ? 'failed' : 'done', fs.existsSync('pctl.yaml') ? 'pctl' : 'compose'].join(' ');
}

const cache = readCache();
const script = new Script(`(function (module, require, __filename, __dirname) {${source}\n})`, {
  filename: bundle,
  cachedData: cache?.code,
});
const covers = cache && !script.cachedDataRejected ? cache.covers : [];
const cli = {};
script.runInThisContext()(cli, require, bundle, dirname(bundle));

const args = process.argv.slice(2);
// A cached script cannot use `import()` itself, so it borrows this module's.
cli.exports
  .main(args, (url) => import(url))
  .then((status) => {
    const kind = kindOfRun(args, status);
    if (!covers.includes(kind)) writeCache(script.createCachedData(), [...covers, kind]);
    process.exit(status);
  });
