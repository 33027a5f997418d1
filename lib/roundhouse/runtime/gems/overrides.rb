# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    module Gems
      # Before each render, Deface digests the template's overrides to see whether they have changed. Most templates have none.
      module Overrides
        # A path that the gem has nothing to strip from.
        PLAIN_PATH = %r{\A\w[\w/-]*\z} #: Regexp
        NAMES = Table.new #: Table

        module Override
          #: (untyped) -> untyped
          def digest(details)
            name = Overrides.name_in(details) if SEARCH.covers?(self)
            return _roundhouse_stock_digest(details) if !name || all[name]

            PATH.verified(Overrides.of_nothing) { _roundhouse_stock_digest(details) }
          end
        end

        PATH = Linker::FastPath.new(:deface_digests) #: Linker::FastPath
        PATH.replaces "Deface::Override.", with: Override
        PATH.assumptions.skips "Deface::Digest.", :hexdigest
        PATH.on_change { @last = nil }

        SEARCH = PATH.guard({"Deface::Search::ClassMethods" => %i[find]}) #: Linker::Guard

        #: (untyped) -> Symbol?
        def self.name_in(details)
          path = details[:virtual_path] if details.instance_of?(Hash)
          NAMES.fetch(path) { path.to_sym if PLAIN_PATH.match?(path) } if Strings.ascii?(path)
        end

        # Deface's digest is usually Active Support's, which is a setting of its own.
        #: () -> String
        def self.of_nothing
          outer, inner = ::Deface::Digest.digest_class, ::ActiveSupport::Digest.hash_digest_class
          known_outer, known_inner, digest = @last
          @last = [outer, inner, digest = ::Deface::Digest.hexdigest(+"")] unless outer.equal?(known_outer) && inner.equal?(known_inner)
          digest.dup
        end
      end
    end
  end
end
