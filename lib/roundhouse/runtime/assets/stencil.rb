# frozen_string_literal: true

module Roundhouse
  module Runtime
    # Turns markup that a real helper wrote around markers into markup with holes for those attributes.
    module Stencil
      # No app's text can hold it. The app's own random sequence must not shift.
      MARK = "roundhouse#{Random.new.bytes(12).unpack1("H*")}".freeze #: String
      MARKED_ATTRIBUTE = / ([a-z]+)="#{MARK}(\d)"/ #: Regexp

      # Stands for the value at this position among those given to `fill`.
      #: (Integer) -> String
      def self.marker(position) = "#{MARK}#{position}"

      # Nil if a marker is anything but the whole value of an attribute.
      #: (untyped) -> Native::Markup?
      def self.cut(html)
        return unless Native.plain?(html) && html.html_safe? && html.encoding == Encoding::UTF_8

        pieces = html.to_str.split(MARKED_ATTRIBUTE).each_slice(3).flat_map do |text, name, position|
          name ? [text, [:attribute, Integer(position), name]] : [text]
        end
        Native::Markup.new(*pieces) if pieces.grep(String).none? { |text| text.include?(MARK) }
      end
    end
  end
end
