# Points Bundler at the gem source and the cache, and installs the current folder's bundle.

use_bundle() {
  export BUNDLE_VERSION=system BUNDLE_SILENCE_ROOT_WARNING=true
  [[ $ROUNDHOUSE_GEMS == debian ]] || export BUNDLE_PATH=$cache/gems
  [[ $ROUNDHOUSE_GEMS != mirror ]] || export BUNDLE_MIRROR__ALL=file://$mirror
  [[ -z ${BUNDLE_GEMFILE:-} ]] || return 0

  local gemfile variant=$toolchain-rails-${ROUNDHOUSE_RAILS:-8.1}${ROUNDHOUSE_RACK:+-rack-$ROUNDHOUSE_RACK}${ROUNDHOUSE_MYSQL2:+-mysql2}
  gemfile=$(nearest_gemfile)
  [[ $toolchain != debian ]] || variant=debian

  local state=$root/tmp/bundles/$variant-$(cksum <<<"$gemfile" | cut -d ' ' -f 1)
  mkdir -p "$state"

  if [[ $variant != "$default_toolchain-rails-8.1" ]]; then
    # Bundler before 4.0 keeps the lockfile beside the Gemfile, so each variant needs its own Gemfile.
    export BUNDLE_GEMFILE=$state/Gemfile
    [[ -e $BUNDLE_GEMFILE ]] || echo "eval_gemfile \"$gemfile\"" >"$BUNDLE_GEMFILE"
  elif [[ $PWD/ != "${gemfile%Gemfile}"* ]]; then
    export BUNDLE_GEMFILE=$gemfile
  fi

  install_bundle "$gemfile" "$state"
}

nearest_gemfile() {
  local dir=$PWD
  while [[ -n $dir && ! -e $dir/Gemfile ]]; do dir=${dir%/*}; done
  echo "${dir:-$root}/Gemfile"
}

# The stamp spares every later command the third of a second that `bundle check` takes.
install_bundle() {
  local gemfile=$1 stamp=$cache/stamps/$(cksum <<<"$2" | cut -d ' ' -f 1)
  if [[ -e ${BUNDLE_GEMFILE:-$gemfile}.lock && $stamp -nt $gemfile && $stamp -nt $root/roundhouse.gemspec ]]; then
    return
  fi

  say "Installing the gems of ${gemfile#"$root"/}"
  if [[ $ROUNDHOUSE_GEMS == debian ]]; then
    bundle install --quiet --local >&2
  else
    bundle install --quiet >&2
  fi
  mkdir -p "${stamp%/*}" && touch "$stamp"
}
