# frozen_string_literal: true

# Signatures sit in `#:` comments beside the code. sig/ holds what those cannot say.
target :lib do
  check "lib", inline: true
  signature "sig"

  library "cgi", "digest", "erb", "fileutils", "json", "logger", "monitor", "open3", "optparse", "securerandom",
    "stringio", "strscan", "tempfile", "time", "tmpdir", "uri", "zlib"

  # The signature of whatever takes `[]` or `{}` already says what goes in it.
  configure_code_diagnostics { |levels| levels[Steep::Diagnostic::Ruby::UnannotatedEmptyCollection] = nil }
end
