# frozen_string_literal: true

module Roundhouse
  # The edits that put roundhouse into an app's deploy and CI. Each leaves alone a file that has it already.
  class Installation
    # @rbs @root: String

    # A file's new text, or a note on why it has none.
    class Step
      attr_reader :path #: String
      attr_reader :text #: String?
      attr_reader :note #: String

      #: (String, String?, String) -> void
      def initialize(path, text, note)
        @path, @text, @note = path, text, note
      end
    end

    INITIALIZER = "config/initializers/roundhouse.rb"
    SETTINGS = <<~RUBY
      # Roundhouse needs no settings. DISABLE_ROUNDHOUSE=1 turns it all off, with no rebuild.
      #
      # Turn off one fast path. Roundhouse.status.linked has their names.
      # Rails.application.config.roundhouse.links = false
      #
      # Fold nothing in these files. A gem's are named GEM:PATH.
      # Rails.application.config.roundhouse.exclude = ["app/views/legacy"]
      #
      # Hear when a later patch turns a fast path off.
      # ActiveSupport::Notifications.subscribe("unlink.roundhouse") do |event|
      #   Rails.error.report(RuntimeError.new(event.payload[:cause]), severity: :warning)
      # end
    RUBY

    BUILD = <<~DOCKERFILE
      # Lower the app with roundhouse. It needs no database or master key.
      RUN bundle exec roundhouse build

    DOCKERFILE
    TOOLCHAIN = <<~'DOCKERFILE'
      # Rust and libclang compile roundhouse's extension. Its precompiled gems need neither.
      COPY --from=docker.io/library/rust:1-slim /usr/local/rustup /usr/local/rustup
      COPY --from=docker.io/library/rust:1-slim /usr/local/cargo /usr/local/cargo
      ENV RUSTUP_HOME=/usr/local/rustup CARGO_HOME=/usr/local/cargo PATH=/usr/local/cargo/bin:$PATH
      RUN apt-get update -qq && \
          apt-get install --no-install-recommends -y libclang-dev && \
          rm -rf /var/lib/apt/lists /var/cache/apt/archives

    DOCKERFILE
    CHECK = %(  step "Roundhouse", "bundle exec roundhouse check"\n)

    # The tree is made from the app's code, so the build follows the step that copies it.
    APP_COPIED = /^COPY +(?:--\S+ +)*\. +\S+ *\r?\n(?:\r?\n)?/i
    GEMFILE_COPIED = /^(?:#.*\n)*(?:COPY .*\n)*COPY .*Gemfile/i

    #: (String, ?precompiled: bool) -> void
    def initialize(root, precompiled: Gem.loaded_specs["roundhouse"]&.extensions&.empty? || false)
      @root = root
      @precompiled = precompiled
    end

    #: () -> Array[Step]
    def steps
      [
        edit("Dockerfile", "add `RUN bundle exec roundhouse build` after the app's code is copied") { |text| dockerfile(text) },
        edit("config/ci.rb", "run `bundle exec roundhouse check` in CI") { |text| text.include?("roundhouse") ? text : insert(text, text.rindex(/^end\b/), CHECK) },
        edit(".dockerignore", "nothing to do") { |text| ignoring(text) },
        Step.new(".gitignore", ignoring(read(".gitignore") || ""), ""),
        Step.new(INITIALIZER, read(INITIALIZER) || SETTINGS, "")
      ]
    end

    private

    #: (String, String) { (String) -> String? } -> Step
    def edit(path, by_hand)
      text = read(path)
      text ? Step.new(path, yield(text), "its layout is not Rails'; #{by_hand}") : Step.new(path, nil, "not found; #{by_hand}")
    end

    # As bytes, so that whatever is not edited is written back as it was.
    #: (String) -> String?
    def read(path) = (File.binread(File.join(@root, path)) if File.file?(File.join(@root, path)))

    #: (String) -> String?
    def dockerfile(text)
      return text if text.match?(/^[^#]*roundhouse[ :]build/)

      built = insert(text, text.match(APP_COPIED)&.end(0), BUILD)
      (built && !@precompiled) ? insert(built, built.index(GEMFILE_COPIED), TOOLCHAIN) : built
    end

    #: (String) -> String?
    def ignoring(text)
      return text if text.match?(%r{^/?\.roundhouse\b})

      insert(text, text.size, "#{"\n" unless text.empty? || text.end_with?("\n")}\n# Roundhouse's lowered tree is a cache.\n/.roundhouse/\n")
    end

    #: (String, Integer?, String) -> String?
    def insert(text, position, lines)
      position && text.dup.insert(position, text.include?("\r\n") ? lines.gsub("\n", "\r\n") : lines)
    end
  end
end
