# frozen_string_literal: true

require "fileutils"
require_relative "../tree"

module Roundhouse
  class Tree
    # The files of a tree that is not yet published.
    class Draft
      # @rbs @files: Hash[String, String]

      SIGNATURES = "sig/app.rbs"

      attr_reader :digest #: String

      #: (identity: Hash[String, untyped], sources: Hash[String, untyped], lowered: Hash[String, String], sites: String) -> void
      def initialize(identity:, sources:, lowered:, sites:)
        manifest = JSON.pretty_generate({identity:, sites: Native.digest(sites), sources: sources.sort.to_h})
        @files = lowered.transform_keys { |name| Tree.lowered_path(name) }.merge(SITES => sites, MANIFEST => manifest)
        @digest = Native.digest(manifest)
      end

      # Readers see the old tree or the new one, whole. The old one stays, for a server that is booting from it.
      # The signatures lie outside its folder, so that editors find them at one path.
      #: (String, ?signatures: String?) -> void
      def publish(directory, signatures: nil)
        FileUtils.mkdir_p(directory)
        File.open(directory) do |lock|
          lock.flock(File::LOCK_EX)
          pointer = File.join(directory, POINTER)
          previous = File.binread(pointer).strip if File.file?(pointer)
          write_folder(directory)
          replace(File.join(directory, SIGNATURES), signatures) if signatures
          replace(pointer, "#{digest}\n")
          old = Dir.children(directory).grep(/\A\h{32}(\.new)?\z/) - [digest, previous]
          FileUtils.rm_rf(old.map { |name| File.join(directory, name) })
        end
      rescue SystemCallError => error
        raise Error, "the lowered tree could not be written, and any earlier one is untouched: #{error.message}"
      end

      private

      #: (String, String) -> void
      def replace(path, text)
        FileUtils.mkdir_p(File.dirname(path))
        File.binwrite("#{path}.new", text)
        File.rename("#{path}.new", path)
      ensure
        FileUtils.rm_f("#{path}.new")
      end

      #: (String) -> void
      def write_folder(directory)
        folder = File.join(directory, digest)
        return if @files.all? { |name, text| File.file?(path = File.join(folder, name)) && File.binread(path) == text.b }

        draft = "#{folder}.new"
        FileUtils.rm_rf(draft)
        @files.each do |name, text|
          FileUtils.mkdir_p(File.dirname(File.join(draft, name)))
          File.binwrite(File.join(draft, name), text)
        end
        FileUtils.rm_rf(folder) # There only if it is damaged.
        File.rename(draft, folder)
      ensure
        FileUtils.rm_rf(draft) if draft
      end
    end
  end
end
