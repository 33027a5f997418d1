# frozen_string_literal: true

require_relative "../roots"

module Roundhouse
  module Profile
    # Says whose time a frame is: the app's, a gem's, the driver's, or that of a layer of Rails, stock or lowered.
    class Layers
      # @rbs @roots: Roots

      APP = "The app"
      DRIVER = "Database driver"
      COLLECTOR = "Garbage collection"

      DRIVERS = %w[mysql2 pg sqlite3 trilogy].freeze #: Array[String]
      # By a file's name in `Roots`. The first that matches counts.
      STOCK = {
        "logs and events" => /subscriber|notifications|logg(?:er|ing)|event_reporter|runtime_registry/,
        "cache store" => %r{\Aactivesupport:.*/cache},
        "translations" => %r{\Ai18n:|/translation},
        "JSON" => %r{\Ajbuilder:|\Aactivesupport:.*/json},
        "queries" => %r{\Aactiverecord:lib/(?:arel|.*/(?:relation|querying|scoping|statement_cache|table_metadata|sanitization))},
        "connections" => %r{\Aactiverecord:.*/(?:connection_|query_cache|result|transaction)},
        "associations" => %r{\Aactiverecord:.*/(?:association|autosave|reflection)},
        "records" => /\Aactive(?:record|model):/,
        "view helpers" => %r{\Aactionview:.*/helpers|\A(?:propshaft|sprockets|sprockets-rails|importmap-rails|turbo-rails):},
        "templates" => /\Aactionview:/,
        "routes and URLs" => %r{\Aactionpack:.*/(?:journey|routing|url)},
        "sessions and CSRF" => %r{\Arack-session:|\Aactionpack:.*/(?:cookies|session|flash|request_forgery)},
        "controllers" => %r{\Aactionpack:lib/(?:action|abstract)_controller},
        "middleware" => %r{\A(?:railties|rack):|\Aactionpack:.*/middleware},
        "jobs" => /\A(?:activejob|globalid):/
      }.freeze #: Hash[String, Regexp]
      # Time in these belongs to whoever called them.
      HELPERS = %w[actionpack activesupport base64 bigdecimal cgi concurrent-ruby date erb json logger openssl securerandom time tzinfo uri].freeze #: Array[String]

      #: (Roots) -> void
      def initialize(roots)
        @roots = roots
      end

      # Nil for a frame that works for its caller.
      #: (String, String?) -> String?
      def of(method, file)
        return COLLECTOR if method.match?(/\A\((?:garbage collection|marking|sweeping)\)/)
        # A native method has no file, so the driver's are known by name.
        return DRIVER if method.match?(/\A(?:Mysql2|PG|SQLite3|Trilogy)\b/)
        return unless file

        own = file[%r{/lib/roundhouse/runtime/(\w+)}, 1] || ("sites" if file.end_with?("/sites.rb") && method.start_with?("Roundhouse::"))
        return (own == "shared") ? nil : "Lowered: #{own}" if own

        name = @roots.name_of(file)
        name && of_file(name, @roots.root_of(name))
      end

      private

      #: (String, String) -> String?
      def of_file(name, gem)
        return APP if gem == Roots::APP
        return DRIVER if DRIVERS.include?(gem)
        return if gem == "roundhouse"

        layer, = STOCK.find { |_, pattern| pattern.match?(name) } if framework?(gem)
        return "Stock: #{layer}" if layer

        "Gem: #{gem}" unless HELPERS.include?(gem)
      end

      #: (String) -> bool
      def framework?(gem)
        gem.match?(/\A(?:action(?:pack|view)|active(?:job|model|record|support)|railties|rack(?:-session)?|globalid|i18n|jbuilder|logger|propshaft|sprockets(?:-rails)?|importmap-rails|turbo-rails)\z/)
      end
    end
  end
end
