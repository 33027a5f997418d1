# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../../rails_version"
require_relative "escapes"
require_relative "generator"
require_relative "times"

module Roundhouse
  module Runtime
    module Json
      # Active Support's two encoders, which `to_json`, `render json:` and Jbuilder all end in.
      #
      # Plain data is written in one native call, which calls no `as_json` and so can give up at any point.
      # Anything else goes to the json gem, with its `as_json` calls, floats and errors, and only the escaping is native.
      module Encoder
        ENCODING = "ActiveSupport::JSON::Encoding"
        GEM_ENCODER = "#{ENCODING}::JSONGemEncoder".freeze
        # Rails has it from 8.1, and only with a json gem that is recent enough.
        CODER_ENCODER = "#{ENCODING}::JSONGemCoderEncoder".freeze

        module GemEncoder
          #: (untyped) -> untyped
          def encode(value)
            return _roundhouse_stock_encode(value) unless GEM.covers?(self) && @options.instance_of?(Hash)

            unless @options.empty?
              json = Encoder.unfiltered(value, @options.fetch(:escape, true), @options)
              return PATH.verified(json) { _roundhouse_stock_encode(value) } if json

              value = value.as_json(RailsVersion.frozen_json_options? ? @options.dup.freeze : @options.dup)
            end
            Encoder.write(value, @options.fetch(:escape, true), @options) { stringify(jsonify(value)) }
          end
        end

        module CoderEncoder
          #: (untyped) -> untyped
          def encode(value)
            return _roundhouse_stock_encode(value) unless CODER.covers?(self) && @options.instance_of?(Hash)

            unless @options.empty?
              json = Encoder.unfiltered(value, @escape, @options)
              return PATH.verified(json) { _roundhouse_stock_encode(value) } if json

              value = value.as_json(@options)
            end
            Encoder.write(value, @escape, @options) { ::ActiveSupport::JSON::Encoding::JSONGemCoderEncoder::CODER.dump(value) }
          end
        end

        PATH = Linker::FastPath.new(:json) #: Linker::FastPath
        PATH.replaces GEM_ENCODER, with: GemEncoder
        GEM = PATH.guard({GEM_ENCODER => %i[options jsonify stringify]}) #: Linker::Guard
        PATH.on_change { Strings.register_safe_buffer }

        PATH.assumptions.tap do |assume|
          %w[Hash Array String Symbol Integer Float NilClass TrueClass FalseClass].each { |plain| assume.skips plain, :as_json }
          %w[String Symbol Integer ActiveSupport::SafeBuffer].each { |text| assume.skips text, :to_s }
          # The json gem asks these, since it has no case of its own for them.
          assume.skips "Symbol", :to_json
          assume.skips "ActiveSupport::SafeBuffer", :as_json, :to_json, :to_str
          assume.expects("the json gem writes JSON as usual", watching: Generator.entry_points) do
            encoder = ::ActiveSupport::JSON::Encoding::JSONGemEncoder.new
            Generator.unpatched? && Generator.agrees? { |data| encoder.__send__(:stringify, encoder.__send__(:jsonify, data)) }
          end
        end

        if Object.const_defined?(CODER_ENCODER)
          PATH.replaces CODER_ENCODER, with: CoderEncoder
          CODER = PATH.guard({CODER_ENCODER => %i[initialize]}) #: Linker::Guard
          PATH.assumptions.reads CODER_ENCODER, :CODER, :JSON_NATIVE_TYPES
          PATH.assumptions.expects("the json gem's coder writes JSON as usual") do
            Generator.agrees? { |data| ::ActiveSupport::JSON::Encoding::JSONGemCoderEncoder::CODER.dump(data) }
          end
        end
        PATH.assumptions.reads ENCODING, :U2028, :U2029, :ESCAPED_CHARS, :HTML_ENTITIES_REGEX, :FULL_ESCAPE_REGEX, :JS_SEPARATORS_REGEX

        # Unless the options pick keys, `as_json` would only make a copy of plain data.
        #: (untyped, untyped, Hash[Symbol, untyped]) -> String?
        def self.unfiltered(value, escape, options)
          return if options.default_proc || options[:only] || options[:except]

          plain(value, Escapes.for(escape, options))
        end

        # The block has the json gem write the value.
        #: (untyped, untyped, Hash[Symbol, untyped]) { () -> String } -> String
        def self.write(value, escape, options)
          escapes = Escapes.for(escape, options)
          json = plain(value, escapes)
          return PATH.verified(json) { Escapes.substitute(yield, escapes) } if json

          json = yield
          escapes = Escapes.for(escape, options) # The app's code has run since.
          (escapes == Escapes::NONE) ? json : PATH.verified(Native.escape_json(json, escapes)) { Escapes.substitute(json, escapes) }
        end

        #: (untyped, Integer) -> String?
        def self.plain(value, escapes)
          Native.json(value, escapes, ::ActiveSupport::TimeWithZone, Times.precision) { |floats| ::JSON.generate(floats) }
        end
        private_class_method :plain
      end
    end
  end
end
