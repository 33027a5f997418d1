# frozen_string_literal: true

# A checkout holds one build for each Ruby; an installed gem holds the one that RubyGems compiled.
local_build = File.join(__dir__.to_s, RUBY_VERSION[/\d+\.\d+/].to_s, "roundhouse")
require Dir.exist?(File.dirname(local_build)) ? local_build : "roundhouse/roundhouse"
