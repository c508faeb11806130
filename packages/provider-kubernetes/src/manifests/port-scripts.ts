// The shell programs that look at a pod's ports. Those that run in the service's image need a POSIX shell and no other program.

/** Prints the address of each TCP socket that listens, as the kernel writes it. */
export const SOCKETS = `[ -r /proc/net/tcp ] || exit 1
for table in /proc/net/tcp /proc/net/tcp6; do
  [ ! -r $table ] || while read -r _ at _ state _; do [ "$state" != 0A ] || echo "$at"; done <$table
done`;

/** The same for UDP sockets that have no peer, each after the word "udp". */
export const UDP_SOCKETS = `for table in /proc/net/udp /proc/net/udp6; do
  [ ! -r $table ] || while read -r _ at _ state _; do [ "$state" != 07 ] || echo "udp $at"; done <$table
done`;

/** A startup probe. It fails until $1 of the ports in $2 listen beyond loopback, and then runs the remaining arguments. */
export const AWAIT_PORTS = `needed=$1 ports=$2 open=; shift 2
for at in $(${SOCKETS}); do
  case $at in *7F:*|00000000000000000000000001000000:*) ;; *) open="$open $((0x\${at#*:}))" ;; esac
done
for port in $ports; do
  case "$open " in *" $port "*) needed=$((needed - 1)) ;; esac
done
[ $needed -le 0 ] || { echo "waiting for port $ports to listen"; exit 1; }
[ $# -eq 0 ] || exec "$@"`;

/** Runs in the helper image, and connects to ports of the address $1. Of BusyBox's clients, only this one says the same in every build. */
export const CONNECT = `address=$1; shift
for port; do
  said=$(timeout 3 telnet "$address" "$port" </dev/null 2>&1)
  case $?:$said in *refused*) echo "refused $port" ;; *"can't connect"*|12[4-9]:*|1[34]?:*) ;; *) echo "open $port" ;; esac
done`;
