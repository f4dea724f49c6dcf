# For scripts that run other people's packages: each set in an environment of its own, and with no network.

for program in unshare ip; do
  command -v "$program" >/dev/null || { echo "It needs $program; install it first." >&2; exit 2; }
done

# environment FOLDER PACKAGE...
environment() {
  local folder=$1
  shift
  [[ $(cat "$folder/installed.txt" 2>/dev/null) == "$*" ]] && return
  python3 -m venv "$folder"
  "$folder/bin/python" -m pip install --quiet "$@"
  echo "$*" >"$folder/installed.txt"
}

# Ends the script with a command, in a network namespace that has only loopback.
on_loopback() {
  exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
}
