# frozen_string_literal: true

# Signatures sit in `#:` comments beside the code. sig/ holds what those cannot say.
target :lib do
  check "lib", inline: true
  signature "sig"

  library "cgi", "coverage", "digest", "erb", "fileutils", "ipaddr", "json", "logger", "monitor", "open3", "openssl",
    "optparse", "securerandom", "shellwords", "socket", "stringio", "strscan", "tempfile", "time", "tmpdir", "uri", "zlib"

  configure_code_diagnostics do |levels|
    # The signature of whatever takes `[]` or `{}` already says what goes in it.
    levels[Steep::Diagnostic::Ruby::UnannotatedEmptyCollection] = nil
    # By default, a method on which Steep itself crashes passes unchecked.
    levels[Steep::Diagnostic::Ruby::UnexpectedError] = :error
  end
end
