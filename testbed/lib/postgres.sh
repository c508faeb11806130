# postgres:15: Debian's build, with the official image's entry point, user, volume, port and stop signal.

postgres_image() {
  local root bin=usr/lib/postgresql/15/bin lib=usr/lib/postgresql/15/lib share=usr/share/postgresql/15
  root=$(mktemp -d); chmod 755 "$root"
  mkdir -p "$root"/{etc,usr/local/bin,usr/lib/locale,docker-entrypoint-initdb.d,var/{lib/postgresql/data,run/postgresql}}
  (cd "$tools/debian" && cp -a --parents $share $lib/*.so \
    $bin/{postgres,initdb,pg_ctl,psql,pg_dump,pg_dumpall,pg_restore,pg_isready,pgbench,createdb,dropdb} "$root")
  rm -rf "${root:?}/$share/man" "$root/$lib"/llvmjit*
  cp -a /usr/share/zoneinfo "$root/usr/share/"
  cp -a /usr/lib/locale/C.utf8 "$root/usr/lib/locale/"
  cp "${self%/*}/postgres/docker-entrypoint.sh" "$root/usr/local/bin/"
  copy_libraries "$root" "$root/$bin"/* "$root/$lib"/{pgcrypto,uuid-ossp,plpgsql}.so
  sed -i "s/^#listen_addresses.*/listen_addresses = '*'/; s/^#jit = on/jit = off/" "$root/$share/postgresql.conf.sample"
  printf '%s\n' root:x:0:0::/root:/bin/sh postgres:x:999:999::/var/lib/postgresql:/bin/sh \
    nobody:x:65534:65534::/:/bin/false >"$root/etc/passwd"
  printf '%s\n' root:x:0: postgres:x:999: nogroup:x:65534: >"$root/etc/group"
  chown -R 999:999 "$root"/var/{lib,run}/postgresql
  chmod 1777 "$root/var/lib/postgresql/data"; chmod 3777 "$root/var/run/postgresql"

  local name=$node_ip:5000/library/postgres:15
  import_image "$name" 'CMD ["postgres"]' setpriv "$root"
  # "docker import" refuses STOPSIGNAL. The classic builder leaves no cache behind.
  DOCKER_BUILDKIT=0 docker build -q -t "$name" - >/dev/null 2>>"$dir/log/docker.log" <<E || die "cannot build $name"
FROM $name
ENV PATH=/usr/local/bin:/bin:/$bin PGDATA=/var/lib/postgresql/data LANG=C.UTF-8 PG_MAJOR=15
VOLUME /var/lib/postgresql/data
EXPOSE 5432
STOPSIGNAL SIGINT
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]
E
  publish "$name"
  rm -rf "$root"
}
