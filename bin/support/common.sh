# Paths and helpers for the scripts in bin/.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/roundhouse
mirror=${root%/*}/shared/gems

# Progress goes to standard error, so that the output of a command under bin/run can be piped.
say() { echo "==> $*" >&2; }

fail() {
  echo "$*" >&2
  exit 2
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  have apt-get || fail "Install $* with your package manager, then run this again."
  say "Installing $*"
  # One unreachable third-party source fails the update, though Debian's own lists did arrive.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

conda_install() {
  local prefix=$1
  shift
  say "Installing $* from conda-forge"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
}

# Sets ROUNDHOUSE_GEMS. It is exported so that nested scripts agree without asking again.
choose_gem_source() {
  if [[ -z ${ROUNDHOUSE_GEMS:-} ]]; then
    if [[ -d $mirror ]]; then
      ROUNDHOUSE_GEMS=mirror
    elif rubygems_reachable; then
      ROUNDHOUSE_GEMS=rubygems
    else
      ROUNDHOUSE_GEMS=debian
    fi
  fi

  case $ROUNDHOUSE_GEMS in
    mirror | rubygems | debian) export ROUNDHOUSE_GEMS ;;
    *) fail "ROUNDHOUSE_GEMS must be mirror, rubygems or debian, not $ROUNDHOUSE_GEMS." ;;
  esac
}

# A yes is remembered, so that a laptop that goes offline keeps the gems it has installed.
rubygems_reachable() {
  local answered=$cache/rubygems-answered
  [[ -e $answered ]] && return
  have curl || return 0
  curl --silent --fail --head --max-time 10 --output /dev/null https://rubygems.org/specs.4.8.gz || return
  mkdir -p "$cache" && touch "$answered"
}
