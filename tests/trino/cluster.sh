#!/usr/bin/env bash
# usage: cluster.sh PREFIX COMMAND...
# Runs COMMAND beside a Trino coordinator and one worker from the conda environment PREFIX, on loopback, and then stops
# them. COMMAND finds the coordinator in TRINO_TEST_PORT (and TRINO_TEST_TLS_PORT, for ada with the password
# "open sesame"), and in TRINO_TEST_FOLDER a place for Parquet files and the certificate, trino.crt.
set -euo pipefail
prefix=$(realpath "$1")
shift
server=$prefix/opt/trino-server
folder=$(mktemp -d)
nodes=()

stop() {
  kill -KILL "${nodes[@]}" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$folder"
}
trap stop EXIT
trap 'exit 130' INT TERM HUP

# Below the range that the kernel hands out by itself.
free_port() {
  local port=$((20000 + RANDOM % 12000))
  if grep -qs "$(printf ':%04X ' $port)" /proc/net/tcp /proc/net/tcp6; then free_port; else echo $port; fi
}
port=$(free_port)
tls_port=$(free_port)

mkdir -p "$folder"/{plugin,catalog,lake}
ln -s "$server"/plugin/{hive,memory,password-authenticators} "$folder/plugin"
cat >"$folder/catalog/lake.properties" <<END
connector.name=hive
hive.metastore=file
hive.metastore.catalog.dir=file://$folder/lake
hive.non-managed-table-writes-enabled=true
hive.security=allow-all
hive.parquet.time-zone=UTC
hive.timestamp-precision=MICROSECONDS
END
echo connector.name=memory >"$folder/catalog/memory.properties"

"$prefix/bin/openssl" req -x509 -newkey rsa:2048 -noenc -days 2 -subj /CN=trino -addext subjectAltName=IP:127.0.0.1 \
  -keyout "$folder/trino.key" -out "$folder/trino.crt" 2>/dev/null
cat "$folder/trino.key" "$folder/trino.crt" >"$folder/trino.pem"
hash=$("$prefix/bin/openssl" kdf -keylen 32 -kdfopt digest:SHA1 -kdfopt 'pass:open sesame' -kdfopt hexsalt:5a17 \
  -kdfopt iter:1000 PBKDF2 | tr -d :)
echo "ada:1000:5a17:${hash,,}" >"$folder/passwords"
printf 'password-authenticator.name=file\nfile.password-file=%s\n' "$folder/passwords" >"$folder/login.properties"

# start NAME HEAP, with its own settings on standard input. The cluster's own time zone must not matter.
start() {
  mkdir "$folder/$1"
  cat - >"$folder/$1/config.properties" <(
    cat <<END
node.environment=test
node.id=$1
node.bind-ip=127.0.0.1
node.internal-address=127.0.0.1
discovery.uri=http://127.0.0.1:$port
internal-communication.shared-secret=$folder
plugin.dir=$folder/plugin
catalog.config-dir=$folder/catalog
http-server.log.enabled=false
task.concurrency=1
END
  )
  env -C "$folder/$1" setpriv --pdeathsig KILL "$prefix/bin/java" -Xmx"$2" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -XX:ReservedCodeCacheSize=256M -XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote \
    -Djdk.attach.allowAttachSelf=true -Djava.io.tmpdir="$folder/$1" -Duser.timezone=Asia/Kolkata \
    -Dconfig=config.properties -cp "$server/lib/*" io.trino.server.TrinoServer >"$folder/$1.log" 2>&1 &
  nodes+=($!)
}

start coordinator 1200m <<END
coordinator=true
node-scheduler.include-coordinator=false
http-server.http.port=$port
http-server.https.enabled=true
http-server.https.port=$tls_port
http-server.https.keystore.path=$folder/trino.pem
http-server.authentication.type=PASSWORD
http-server.authentication.allow-insecure-over-http=true
password-authenticator.config-files=$folder/login.properties
query.min-expire-age=1m
END
start worker 1g <<END
coordinator=false
http-server.http.port=0
END

until [ "$(cat "$folder"/*.log | grep -c 'SERVER STARTED')" = 2 ]; do
  if ! kill -0 "${nodes[0]}" || ! kill -0 "${nodes[1]}" || ((SECONDS > 900)); then
    tail -n 40 "$folder"/*.log >&2
    echo "Trino did not start" >&2
    exit 1
  fi
  sleep 1
done

TRINO_TEST_PORT=$port TRINO_TEST_TLS_PORT=$tls_port TRINO_TEST_FOLDER=$folder "$@"
