# frozen_string_literal: true

require_relative "../shared/strings"
require_relative "../shared/table"

module Roundhouse
  module Runtime
    # `to_gid_param`, which names a record's Turbo stream, and `to_global_id`, without parsing and validating a URI.
    module GlobalIds
      # Parts that no release of GlobalID or URI escapes or rejects.
      PLAIN_APP = /\A[a-z][a-z0-9]*(?:-[a-z0-9]+)*\z/ #: Regexp
      PLAIN_MODEL = /\A[\w:]+\z/ #: Regexp
      PLAIN_ID = /\A[\w-]+\z/ #: Regexp

      module Identification
        #: (?untyped) -> String
        def to_gid_param(options = {})
          app = ::GlobalID.app if RECORD.covers?(self) && Native.class_of(options).equal?(Hash) && options.empty?
          return _roundhouse_stock_to_gid_param(options) unless Strings.ascii_match?(app, PLAIN_APP)

          model_name, model_id = self.class.name, id
          PATH.verified(GlobalIds.param(app, model_name, model_id)) { _roundhouse_stock_to_gid_param(options) } ||
            ::GlobalID.new(::URI::GID.build(app:, model_name:, model_id:, params: {}), options).to_param
        end
      end

      # Active Job makes one for each record in the line that it logs.
      module Gid
        #: (untyped, untyped, ?untyped) -> untyped
        def create(app, model, params = nil)
          usual = PATH.active? && equal?(::URI::GID) && params.instance_of?(Hash) && params.empty? && Strings.ascii_match?(app, PLAIN_APP)
          return _roundhouse_stock_create(app, model, params) unless usual

          model_name, model_id = model.class.name, model.id
          PATH.verified(GlobalIds.uri(app, model_name, model_id)) { build(app:, model_name:, model_id:, params:) } || build(app:, model_name:, model_id:, params:)
        end
      end

      PATH = Linker::FastPath.new(:global_ids) #: Linker::FastPath
      PATH.replaces "GlobalID::Identification", with: Identification
      PATH.replaces "URI::GID.", with: Gid
      PATH.on_change { @samples = Native::Memo.new(Table::LIMIT) }
      PATH.assumptions.tap do |assume|
        assume.skips "GlobalID.", :create
        assume.skips "GlobalID", :initialize, :uri, :to_param, :to_s
        assume.skips "URI::GID.", :create, :build
        assume.skips "URI::GID", :to_s, :set_path, :check_host, :check_path, :check_scheme, :set_model_components,
          :validate_component, :validate_model_id_section, :validate_model_id, :query=, :set_query, :set_params, :parse_query_params
      end

      RECORD = PATH.guard({"GlobalID::Identification" => %i[to_global_id]}) #: Linker::Guard

      #: (String, untyped, untyped) -> String?
      def self.param(app, model_name, id) = text(app, model_name, id)&.then { |uri| ::Base64.urlsafe_encode64(uri, padding: false) }

      # A copy of the URI that GlobalID built for another record of the model. No two share a string.
      #: (String, untyped, untyped) -> untyped
      def self.uri(app, model_name, id)
        return unless Integer === id && id >= 0 && Strings.ascii_match?(model_name, PLAIN_MODEL)

        sample = @samples[app, model_name] || (@samples[app, model_name] = ::URI::GID.build(app: app.dup, model_name:, model_id: 1, params: {}))
        sample.dup.instance_eval do
          @scheme = @scheme.clone
          @host, @model_name = app.clone, @model_name.dup
          @path = "/#{model_name}/#{id}"
          @model_id = id.to_s.force_encoding(@model_id.encoding)
          self
        end
      end

      #: (String, untyped, untyped) -> String?
      def self.text(app, model_name, id)
        "gid://#{app}/#{model_name}/#{id}" if Strings.ascii_match?(model_name, PLAIN_MODEL) && (Integer === id || Strings.ascii_match?(id, PLAIN_ID))
      end
    end
  end
end
