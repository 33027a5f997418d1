# frozen_string_literal: true

require_relative "../shared/strings"

module Roundhouse
  module Runtime
    # What the native primitives assume when they turn a string, symbol, integer, boolean or nil into HTML.
    module Escaping
      SCALARS = %w[String Symbol Integer TrueClass FalseClass NilClass ActiveSupport::SafeBuffer].freeze
      ESCAPED = Strings::SAMPLE.gsub(/[&<>"']/, "&" => "&amp;", "<" => "&lt;", ">" => "&gt;", '"' => "&quot;", "'" => "&#39;")
      RUBY_ESCAPERS = %r{/(erb|cgi)/(util|escape)\.rb\z}

      ASSUMPTIONS = Linker::Assumptions.new.tap do |assume|
        SCALARS.each { |scalar| assume.skips scalar, :to_s, :html_safe? }
        assume.skips "String", :html_safe
        assume.skips "ActiveSupport::SafeBuffer", :initialize
        assume.skips "ERB::Util.", :unwrapped_html_escape
        assume.skips "ActiveSupport::Multibyte::Unicode.", :tidy_bytes
        # These come from Ruby's own libraries, whose versions Rails does not fix, so they are judged by their origin and by what they do.
        assume.expects("HTML is escaped as usual", watching: {"ERB::Util." => [:html_escape], "CGI." => [:escapeHTML]}) do
          escapers_unpatched? && ::ERB::Util.unwrapped_html_escape(Strings::SAMPLE) == ESCAPED && ::CGI.escapeHTML(Strings::SAMPLE) == ESCAPED
        end
      end #: Linker::Assumptions

      #: (Linker::FastPath) -> void
      def self.use_in(path)
        path.assumptions.include(ASSUMPTIONS)
        path.on_change { Strings.register_safe_buffer }
      end

      # A patch may agree on the sample and differ elsewhere, as one that drops invisible characters does.
      #: () -> bool
      def self.escapers_unpatched?
        wrapper = Linker::Definition.reached(::ERB::Util.singleton_class, :html_escape)
        wrapper = wrapper.super_method until wrapper.nil? || wrapper.owner == ::ActiveSupport::CoreExt::ERBUtil
        wrapped = wrapper&.super_method or return false
        [wrapped, ::CGI.method(:escapeHTML)].all? do |escaper|
          file, = escaper.source_location
          file.nil? || RUBY_ESCAPERS.match?(file)
        end
      end
    end
  end
end
