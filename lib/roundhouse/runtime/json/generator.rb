# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Json
      # The json gem, which the native encoder stands in for. Rails does not fix its version and most of it is C,
      # so it is judged by its origin and by what it does.
      module Generator
        RELEASES = Gem::Requirement.new(">= 2.7", "< 4")
        TEXT = "#{(0..127).map(&:chr).join}é\u2028😀".freeze
        SAMPLE = [{TEXT => TEXT, "" => {}}, {name: :value}, {-1 => []}, 2**60, 1.5, 1e20, Float::NAN, nil, true, false].freeze

        #: () -> bool
        def self.unpatched?
          home = File.dirname(::JSON.const_source_location(:VERSION)&.first.to_s)
          in_ruby = [::JSON.method(:generate), (::JSON.const_get(:Coder).instance_method(:dump) if ::JSON.const_defined?(:Coder, false))].compact
          native, = ::JSON::State.instance_method(:generate).source_location
          RELEASES.satisfied_by?(Gem::Version.new(::JSON::VERSION)) && ::JSON::State.name == "JSON::Ext::Generator::State" &&
            [*in_ruby.map { |method| method.source_location&.first }, *native].all? { |file| file.to_s.start_with?("#{home}/") }
        end

        # The block writes data as one of Rails' encoders has the gem do.
        #: () { (untyped) -> String } -> bool
        def self.agrees?
          written = yield SAMPLE
          written.encoding == Encoding::UTF_8 && written == Native.json(SAMPLE, 0, nil, nil) { |floats| ::JSON.generate(floats) }
        end

        #: () -> Hash[String, Array[Symbol]]
        def self.entry_points
          {"JSON" => %i[State], "JSON." => %i[generate], "JSON::State" => %i[generate], "JSON::Coder" => %i[dump]}
        end
      end
    end
  end
end
