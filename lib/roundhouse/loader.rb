# frozen_string_literal: true

require_relative "extension"

module Roundhouse
  # Serves lowered Ruby in place of a file that Ruby is loading, under the original's path.
  # A file is recognised by its content, so one edited since the build simply loads as written.
  module Loader
    # Ruby calls this for every file that it loads. Nil means "compile it as usual".
    module Hook
      #: (String) -> RubyVM::InstructionSequence?
      def load_iseq(path)
        Loader.compile(path.to_s) || (super if defined?(super))
      end
    end

    BOOTSNAP_HOOK = "Bootsnap::CompileCache::ISeq::InstructionSequenceMixin"

    @files = {}
    @keys = {}

    # The block says whether a file is excluded. It is asked late, since an initializer may settle that.
    #: (Array[Tree::Lowered]) { (String) -> bool } -> void
    def self.install(files, &excluded)
      @excluded = excluded
      @files = files.group_by { |file| File.basename(file.name) }
      # Bootsnap's hook never calls super. It is set up in config/boot.rb, so this one lands ahead of it.
      RubyVM::InstructionSequence.singleton_class.prepend(Hook) if files.any?
    end

    #: (String) -> RubyVM::InstructionSequence?
    def self.compile(path)
      candidates = @files[File.basename(path)]
      @keys.delete(path) if candidates
      return if !candidates || compiled_differently?

      options = bootsnap_options(path) or return

      digest = Native.digest(File.binread(path))
      file = candidates.find { |candidate| candidate.key == digest && !@excluded.call(candidate.name) }
      file && RubyVM::InstructionSequence.compile(file.ruby, path, File.realpath(path), 1, options).tap { @keys[path] = digest }
    rescue SystemCallError, SyntaxError
      nil # Ruby reports these itself, against the original.
    end

    # The digest of the file that was at this path, if lowered Ruby was loaded in its place.
    #: (String?) -> String?
    def self.key_of(path) = path && @keys[path]

    #: () -> bool
    def self.compiled_differently?
      (defined?(::Coverage) && ::Coverage.running?) || other_hook?
    end

    # Bootsnap only caches. Any other hook may rewrite the source, and would be passed over.
    #: () -> bool
    def self.other_hook?
      RubyVM::InstructionSequence.singleton_class.ancestors.any? do |mod|
        !mod.equal?(Hook) && mod.name != BOOTSNAP_HOOK && (mod.method_defined?(:load_iseq, false) || mod.private_method_defined?(:load_iseq, false))
      end
    end

    # Bootsnap can be told to freeze the app's string literals. Nil for a compiler of any other kind.
    #: (String) -> Hash[Symbol, bool]?
    def self.bootsnap_options(path)
      hooked = RubyVM::InstructionSequence.singleton_class.ancestors.any? { |mod| mod.name == BOOTSNAP_HOOK }
      return {} unless hooked && defined?(::Bootsnap::CompileCache::ISeq::FROZEN_STRING_LITERAL)

      cache = ::Bootsnap::CompileCache::ISeq
      {cache::DEFAULT => {}, cache::FROZEN_STRING_LITERAL => {frozen_string_literal: true}}[cache.compiler_selector&.call(path) || cache.default_compiler]
    end

    private_class_method :compiled_differently?, :other_hook?, :bootsnap_options
  end
end
