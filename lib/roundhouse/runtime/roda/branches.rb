# frozen_string_literal: true

module Roundhouse
  module Runtime
    # What the site methods of a routing tree stand on. ext/compiler/src/emit/branches.rs writes them.
    # They do as a frozen app's own matching does, and for any other app call Roda.
    module Branches
      BASE = "Roda::RodaPlugins::Base"
      SLASH = 47
      # Roda cuts a longer path short.
      LONGEST = 100_000_000

      PATH = Linker::FastPath.new(:branches) #: Linker::FastPath
      REQUEST = PATH.guard({
        "Roda::RodaPlugins::OptimizedMatching::RequestMethods" => %i[on is _verb _is1],
        "#{BASE}::RequestMethods" => %i[
          get post root always if_match match match_all empty_path? remaining_path captures consume _consume_single_segment
          _match_string _match_class _match_class_String _match_class_Integer _match_array _match_regexp
        ]
      }) #: Linker::Guard
      VERBS = PATH.guard({"Roda::RodaPlugins::AllVerbs::RequestMethods" => %i[delete head options patch put]}) #: Linker::Guard
      SCOPE = PATH.guard({"#{BASE}::InstanceMethods" => %i[_convert_class_Integer]}) #: Linker::Guard

      # What is left of the path, or nil if Roda must match it.
      #: (untyped) -> String?
      def self.path(request)
        return unless REQUEST.covers?(request)

        path = request.remaining_path
        path if path.instance_of?(String) && path.ascii_only? && (path.getbyte(0) || SLASH) == SLASH && path.bytesize < LONGEST
      end

      # Whether the path begins with these whole segments.
      #: (String, String) -> bool
      def self.leads?(path, word) = (path.getbyte(word.bytesize + 1) || SLASH) == SLASH && path.byteindex(word, 1) == 1

      #: (String, String) -> String?
      def self.beyond(path, word) = (path.bytesize == word.bytesize + 1) ? "" : path.byteslice(word.bytesize + 1, LONGEST)

      # The next one, unless it is empty.
      #: (String) -> String?
      def self.segment(path)
        size = (path.byteindex("/", 1) || path.bytesize) - 1
        path.byteslice(1, size) if size > 0
      end

      #: (untyped, String) -> String?
      def self.digits(request, path) = (segment(path) if path.match?(%r{\A/\d{1,100}(?=/|\z)}) && SCOPE.covers?(request.scope))

      #: (untyped, String) -> void
      def self.advance(request, path) = request.instance_variable_set(:@remaining_path, path)

      #: (untyped) -> false
      def self.miss(request)
        request.captures.clear
        false
      end
    end

    add Branches
  end
end
