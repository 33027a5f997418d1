# frozen_string_literal: true

module Roundhouse
  # Converts the method that Rails writes for a template to and from a portable form, which is
  # the same in every process and for every set of locals.
  class TemplateRuby
    # @rbs @name: String
    # @rbs @preamble: String
    # @rbs @locals: String

    NAME = "template"

    # Some handlers log as they compile, and they will again when Rails compiles for a request.
    #: [T] () { () -> T } -> T
    def self.quietly(&block)
      ::Rails.logger.respond_to?(:silence) ? ::Rails.logger.silence(&block) : yield
    end

    #: (untyped) -> void
    def initialize(template)
      @name = template.method_name
      @preamble = "@virtual_path = #{template.virtual_path.inspect};"
      @locals = template.__send__(:locals_code)
    end

    # As bytes, because a template need not be valid in its encoding.
    #: (String) -> String
    def portable(ruby) = ruby.b.sub(@name.b, NAME).sub("#{@preamble}#{@locals}".b) { @preamble.b }.force_encoding(ruby.encoding)

    #: (String) -> String
    def bound(ruby) = ruby.sub("def #{NAME}(") { "def #{@name}(" }.sub(@preamble) { "#{@preamble}#{@locals}" }
  end
end
