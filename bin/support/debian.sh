# With neither RubyGems nor the mirror, Ruby and the gems come from Debian 13: unpacked into the
# cache by mmdebstrap and entered with bubblewrap, so the host's own packages stay as they are.

debian_packages=(
  build-essential clang libclang-dev git ruby ruby-dev bundler rails ruby-rb-sys ruby-rspec
  ruby-sqlite3 ruby-jbuilder ruby-bootsnap ruby-haml ruby-slim ruby-kaminari
)

inside_debian() { [[ -n ${ROUNDHOUSE_INSIDE_DEBIAN:-} ]]; }

exec_in_debian() {
  # Named after its packages, so that a longer list gets a new system.
  local system=$cache/debian-13-$(cksum <<<"${debian_packages[*]}" | cut -d ' ' -f 1)
  have apt-get || fail "RubyGems does not answer. Check the network, or set ROUNDHOUSE_GEMS=rubygems to use your own Bundler settings."
  have bwrap || apt_install bubblewrap
  [[ -d $system ]] || unpack_debian "$system"

  # Only the host is sure to have the certificates and settings that reach crates.io.
  cargo fetch --quiet --manifest-path "$root/Cargo.toml"

  local cargo_home=${CARGO_HOME:-$HOME/.cargo} rust
  rust=$(rustc --print sysroot)

  # The system is read-only, and Bundler writes roundhouse's executable into GEM_HOME.
  # Cargo's own bin/ is last on PATH: left off, it is searched first, and its rustup proxies fail in here.
  exec bwrap --die-with-parent --dev /dev --proc /proc --bind /tmp /tmp \
    --ro-bind "$system/usr" /usr --ro-bind "$system/etc" /etc --ro-bind "$system/var" /var \
    --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 \
    --bind "$cargo_home" "$cargo_home" --ro-bind "$rust" /opt/rust \
    --bind "$cache" "$cache" --bind "$root" "$root" --bind "$PWD" "$PWD" \
    --setenv PATH "/opt/rust/bin:/usr/bin:$cargo_home/bin" --setenv LANG C.UTF-8 --setenv CARGO_NET_OFFLINE true \
    --setenv ROUNDHOUSE_INSIDE_DEBIAN 1 --unsetenv LIBCLANG_PATH --unsetenv CLANG_PATH \
    --setenv GEM_HOME "$cache/debian-gems" --unsetenv GEM_PATH \
    "$@"
}

unpack_debian() {
  have mmdebstrap || apt_install mmdebstrap
  say "Unpacking Debian 13's Ruby and Rails (1.2 GB) into $1"
  mkdir -p "$cache"
  # Renamed once complete, so that an interrupted run is not mistaken for a system.
  local partial
  partial=$(mktemp -d "$1.partial-XXXXXX")
  as_root mmdebstrap --quiet --variant=apt --include="${debian_packages[*]}" trixie "$partial" >&2
  mv "$partial" "$1"
}
