// The shell programs that compare and change uploaded files. Names reach them as lists in /work, each starting with `./`.

export const FOLDER = 'a folder';
export const VACANT = 'a folder with no file';
const OTHER = 'something else';

/** Writes `PATH\0WHAT\0` to /work/found for each path of /work/look that exists, and the files' hashes after them. */
export const LOOK = `mkdir -p /stack/data; cd /stack/data
xargs -0 -r sh -c 'for path; do
  if [ -L "$path" ]; then what=$(readlink "$path")
  elif [ -d "$path" ]; then what="${VACANT}"; [ -z "$(find "$path" ! -type d | head -n 1)" ] || what="${FOLDER}"
  elif [ -e "$path" ]; then what="${OTHER}"; [ ! -f "$path" ] || printf "%s\\0" "$path" >&3
  else continue; fi
  printf "%s\\0%s\\0" "$path" "$what"
done' sh </work/look >/work/found 3>/work/files
xargs -0 -r sha256sum </work/files >>/work/found || :`;

/** What `LOOK` found, by path: a file's hash, a link's destination, or a few words. Pure. */
export function parseLook(output: string): Map<string, string> {
  const fields = output.split('\0');
  const sums = fields.pop() ?? '';
  const found = new Map<string, string>();
  for (let index = 0; index < fields.length; index += 2)
    found.set(fields[index]?.slice(2) ?? '', fields[index + 1] ?? '');
  // A name may hold a line break.
  for (const line of sums.replace(/\n$/, '').split(/\n(?=[\da-f]{64} {2}\.\/)/)) {
    const path = line.slice(64 + '  ./'.length);
    if (found.get(path) === OTHER) found.set(path, line.slice(0, 64));
  }
  return found;
}

/**
 * Removes the paths of /work/remove, copies those of /work/write from the copy to the place that /work/place names, and
 * gives them to /work/owner. The journal that says so comes last.
 */
export const WRITE = `set -o pipefail
cd /stack/data
xargs -0 -r rm -rf </work/remove
export place="$(cat /work/place)"
if [ -s /work/write ]; then
  if [ -d /copy/content ]; then
    mkdir -p "$place"
    xargs -0 sh -c 'set -o pipefail; tar -cf - --no-recursion -C /copy/content "$@" | tar -xf - --numeric-owner -C "$place"' sh </work/write
  else
    mkdir -p "\${place%/*}"
    cp -a /copy/content "$place"
  fi
  [ ! -s /work/owner ] || xargs -0 chown -h "$(cat /work/owner)" </work/give
fi
mv /stack/uploads.next /stack/uploads.json`;
