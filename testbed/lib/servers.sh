# SSH hosts on demand, each with an engine and with network, mount and PID namespaces of its own.

# server start [--disk SIZE] [--owner PID] [--data-root PATH] [--stock-pools] [--ipv6] | server ACTION NAME
inside_server() {
  local action=${1:-}; shift || true
  [[ -e $dir/up/remote ]] || die "servers need 'remote': start it with 'testbed up remote'"
  if [[ $action == start ]]; then server_start "$@"; return; fi
  [[ $action =~ ^(remove|reboot|stop-engine|start-engine|freeze|thaw)$ ]] ||
    die "server takes start, remove, reboot, stop-engine, start-engine, freeze or thaw"
  [[ ${1:-} =~ ^server-[0-9]+$ && -d $dir/servers/$1 ]] || die "there is no server '${1:-}'"
  "server_${action/-/_}" "$1"
}

# Prints the new server's name, its address, its engine's socket and its engine's data folder, as JSON.
server_start() {
  local disk='' owner='' root='' modes=() mode name
  while (($#)); do
    case $1 in
      --disk) disk=$2 ;;
      --owner) owner=$2 ;;
      --data-root) root=$2 ;;
      --stock-pools | --ipv6) modes+=("${1#--}"); shift; continue ;;
      *) die "server start takes --disk SIZE, --owner PID, --data-root PATH, --stock-pools and --ipv6" ;;
    esac
    shift 2
  done
  [[ -z $root || $root == /run/* ]] || die "--data-root must be in /run, the only folder that a server has to itself"
  mkdir -p "$dir/servers"
  name=server-$(flock "$dir/servers" "$self" inside_next_server)
  mkdir "$dir/servers/$name" "$dir/$name-data"
  [[ -z $owner ]] || echo "$owner" >"$dir/servers/$name/owner"
  echo "${root:-$dir/$name-data}" >"$dir/servers/$name/data-root"
  for mode in "${modes[@]}"; do touch "$dir/servers/$name/$mode"; done
  [[ -z $disk ]] || mount -t tmpfs -o "size=$disk" tmpfs "$dir/$name-data"
  echo "$(server_address "$name" 2) $name" >>/etc/hosts
  server_boot "$name"
  jq -nc --arg name "$name" --arg address "$(server_address "$name" 2)" --arg socket "$dir/servers/$name/docker.sock" \
    --arg address6 "$(server_address6 "$name" 2)" --arg data "$dir/$name-data" '$ARGS.named'
}

# Under a lock. No number is used twice, so nothing that a client remembers of one server applies to another.
inside_next_server() {
  local file
  for file in "$dir"/servers/*/owner; do
    [[ ! -f $file || -e /proc/$(cat "$file" 2>/dev/null) ]] || server_remove "$(basename "${file%/*}")"
  done
  echo >>"$dir/servers/count"
  wc -l <"$dir/servers/count"
}

# Each server has a /30 in 10.99.128.0/17, of which 1 is its gateway and 2 is itself.
server_address() { local number=${1#server-}; echo "10.99.$((128 + number / 64)).$((number % 64 * 4 + $2))"; }
server_address6() { printf 'fd99:0:0:%x::%s\n' "${1#server-}" "$2"; }
server_init() { cat "$dir/servers/$1/pid" 2>/dev/null; }
on_server() { local name=$1; shift; nsenter -t "$(server_init "$name")" --net --mount --pid "$@"; }

server_boot() {
  local name=$1 parent
  setsid unshare --net --mount --propagation slave --pid --fork --kill-child --mount-proc tini -- sleep infinity \
    </dev/null >>"$dir/log/$name.log" 2>&1 &
  parent=$!
  await "$name" pgrep -P $parent -x tini
  pgrep -P $parent -x tini >"$dir/servers/$name/pid"
  ip link add "$name" type veth peer eth0 netns "$(server_init "$name")"
  ip addr add "$(server_address "$name" 1)/30" dev "$name"; ip link set "$name" up
  on_server "$name" "$self" inside_boot "$name"
  [[ -e $dir/servers/$name/ipv6 ]] || return 0
  ip addr add "$(server_address6 "$name" 1)/64" dev "$name" nodad
  on_server "$name" ip addr add "$(server_address6 "$name" 2)/64" dev eth0 nodad
}

inside_boot() {
  join_network "$(server_address "$1" 2)/30" "$(server_address "$1" 1)"
  local root; root=$(<"$dir/servers/$1/data-root")
  [[ -d $root ]] || { mkdir -p "$root"; mount --bind "$dir/$1-data" "$root"; }
  daemon "$1" "$tools/debian/usr/sbin/sshd" -D -e -f "$dir/sshd_config"
  inside_start_engine "$1"
  await "$1" test -s /run/sshd.pid
}

# Ends every process at once. The link goes last, so that clients see their connections close.
server_halt() {
  local pid
  pid=$(server_init "$1") || return 0
  kill -KILL "$pid" 2>/dev/null || true
  # A paused container would not die.
  find /sys/fs/cgroup/freezer -path "*/$(engine_group "$1")/*" -name freezer.state \
    -exec sh -c 'echo THAWED >"$0"' {} \; 2>/dev/null || true
  while [[ -e /proc/$pid ]]; do sleep 0.05; done
  ip link delete "$1" 2>/dev/null || true
  rm -f "$dir/servers/$1/pid" "$dir/$1.pid"
}

server_reboot() { server_stop_engine "$1"; server_halt "$1"; server_boot "$1"; }

server_remove() {
  rm -f "$dir/servers/$1/owner"
  server_halt "$1"
  remove_cgroups $(engine_cgroups "$1")
  ! mountpoint -q "$dir/$1-data" || umount --lazy "$dir/$1-data"
  rm -rf "$dir/$1-data" "$dir/servers/$1"
}

server_start_engine() { [[ -e $dir/$1.pid ]] || on_server "$1" "$self" inside_start_engine "$1"; }
server_stop_engine() { server_thaw "$1"; [[ ! -e $dir/$1.pid ]] || on_server "$1" "$self" inside_stop_engine "$1"; }
server_freeze() { on_server "$1" kill -STOP "$(<"$dir/$1.pid")"; }
server_thaw() { [[ ! -e $dir/$1.pid ]] || on_server "$1" kill -CONT "$(<"$dir/$1.pid")"; }

inside_start_engine() {
  local flags=()
  # Docker 27 and later do this by default.
  [[ ! -e $dir/servers/$1/ipv6 ]] || flags=(--experimental --ip6tables)
  engine "$1" "${flags[@]}" --data-root "$(<"$dir/servers/$1/data-root")" \
    --host unix:///var/run/docker.sock --host "unix://$dir/servers/$1/docker.sock"
}
