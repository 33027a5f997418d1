# Finds or installs Ruby, Rust and libclang.

default_ruby=4.0
default_toolchain=ruby-$default_ruby

# Puts a supported Ruby on PATH, and names it in $toolchain.
use_ruby() {
  local found version
  found=$(ruby --disable=gems,rubyopt -e 'print RUBY_VERSION[/\d+\.\d+/] if RUBY_VERSION >= "3.3"' 2>/dev/null || true)
  version=${ROUNDHOUSE_RUBY:-${found:-$default_ruby}}
  toolchain=ruby-$version
  [[ $version == "$found" ]] && return

  local prefix=$cache/$toolchain
  if [[ ! -x $prefix/bin/ruby ]]; then
    have micromamba || fail "Ruby ${ROUNDHOUSE_RUBY:-3.3 or later} is not on PATH. Install it, or install micromamba so that this script can."
    # conda-forge's Ruby builds native gems only with conda-forge's compilers.
    conda_install "$prefix" "ruby=$version" c-compiler cxx-compiler pkg-config libffi yaml
  fi
  export PATH=$prefix/bin:$PATH
}

use_rust() {
  have cargo || export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  have cargo || fail "Rust is not on PATH. Install it from https://rustup.rs, then run this again."
}

# Ruby 4.0's headers include stdckdint.h, which Debian 12's default libclang (14) lacks.
# Away from apt, bindgen's own search finds a recent enough one.
use_libclang() {
  [[ -z ${LIBCLANG_PATH:-} ]] && have apt-get || return 0

  local version
  for version in 19 20 21 22 18; do
    use_llvm $version && return
  done
  apt_install clang-19 libclang-19-dev
  use_llvm 19
}

use_llvm() {
  local prefix=/usr/lib/llvm-$1
  [[ -e $prefix/lib/libclang.so && -x /usr/bin/clang-$1 ]] || return
  export LIBCLANG_PATH=$prefix/lib CLANG_PATH=/usr/bin/clang-$1
}
