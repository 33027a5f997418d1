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

    @files = {}

    class << self
      #: (Array[Tree::Lowered]) -> void
      def install(files)
        @files = files.group_by { |file| File.basename(file.name) }
        # Bootsnap's hook never calls super. It is set up in config/boot.rb, so this one lands ahead of it.
        RubyVM::InstructionSequence.singleton_class.prepend(Hook) if files.any?
      end

      #: (String) -> RubyVM::InstructionSequence?
      def compile(path)
        candidates = @files[File.basename(path)]
        return if !candidates || compiled_differently?

        digest = Native.digest(File.binread(path))
        file = candidates.find { |candidate| candidate.key == digest }
        file && RubyVM::InstructionSequence.compile(file.ruby, path, File.realpath(path), 1)
      rescue SystemCallError, SyntaxError
        nil # Ruby reports these itself, against the original.
      end

      private

      # Bootsnap can be told to freeze the app's string literals, which only its own compiler then does.
      #: () -> bool
      def compiled_differently?
        return true if defined?(::Coverage) && ::Coverage.running?
        return false unless defined?(::Bootsnap::CompileCache::ISeq)

        !::Bootsnap::CompileCache::ISeq.try(:compiler_selector).nil?
      end
    end
  end
end
