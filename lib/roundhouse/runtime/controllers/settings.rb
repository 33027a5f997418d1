# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Controllers
      # The settings that controllers and views read on every request. Rails finds each by `method_missing`, and then by a block
      # for each class between the controller and the one that set it.
      module Settings
        NAMES = %i[
          allow_forgery_protection asset_host cache_store csrf_token_storage_strategy default_asset_host_protocol default_static_extension
          enable_fragment_cache_logging forgery_protection_origin_check logger per_form_csrf_tokens perform_caching relative_url_root
          request_forgery_protection_token
        ].freeze #: Array[Symbol]

        module Readers
          NAMES.each do |name|
            class_eval <<~RUBY, __FILE__, __LINE__ + 1
              def #{name}(*) = OPTIONS.covers?(self) ? Native.inherited_option(self, :#{name}) : method_missing(:#{name})
            RUBY
          end
        end

        PATH = Linker::FastPath.new(:settings) #: Linker::FastPath
        PATH.replaces "ActiveSupport::InheritableOptions", with: Readers
        PATH.assumptions.skips "ActiveSupport::OrderedOptions", *NAMES

        OPTIONS = PATH.guard({
          "ActiveSupport::OrderedOptions" => %i[method_missing []], "ActiveSupport::InheritableOptions" => %i[initialize]
        }) #: Linker::Guard
      end
    end
  end
end
