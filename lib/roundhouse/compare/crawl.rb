# frozen_string_literal: true

module Roundhouse
  module Compare
    # Chooses the pages to visit: the given ones, then those that they link or redirect to on the same host.
    class Crawl
      # @rbs @browser: Browser
      # @rbs @given: Array[String]
      # @rbs @limit: Integer
      # @rbs @seen: Set[String]
      # @rbs @found: Array[String]
      # @rbs @visits: Hash[String, Integer]

      LINKS = "a[href]:not([data-method]):not([data-turbo-method]):not([download]), turbo-frame[src]"
      SIGN_OUT = /(?:sign|log)[_-]?(?:out|off)/i

      # A guess at the route. Slugs tend to sit in the middle of a path, and ids to hold a digit.
      #: (String) -> String
      def self.kind_of(path)
        segments = path.sub(/\?.*/, "").gsub(%r{[^/.]*\d[^/.]*}, ":id").split("/")
        [segments[1], segments.size, segments.last].join(" ")
      end

      # The path that a link on this page leads to, unless it is on another host or would sign out.
      #: (untyped, String) -> String?
      def self.resolve(page, target)
        url = page.merge(Browser.escape(target.strip))
        path = url.request_uri if url.is_a?(URI::HTTP) && url.host == page.host && !url.path.to_s.start_with?("//")
        path unless SIGN_OUT.match?(path)
      rescue URI::Error
        nil
      end

      # `limit` bounds the pages found, not the ones given.
      #: (Browser, Array[String], Integer) -> void
      def initialize(browser, paths, limit)
        @browser = browser
        @given = paths
        @limit = limit
        @seen = paths.to_set { |path| browser.url_for(path).request_uri }
        @found = []
        @visits = Hash.new(0)
      end

      # The block serves a path. Returns the paths in the order served.
      #: () { (String) -> Response } -> Array[String]
      def each
        visited = [] #: Array[String]
        while visited.size < @given.size + @limit && (path = @given[visited.size] || take_least_familiar)
          visited << path
          @visits[Crawl.kind_of(path)] += 1
          response = yield path
          note_links(path, response) if @limit.positive?
        end
        visited
      end

      private

      # So that the limit is spent on different templates, and not on fifty rows of one table.
      #: () -> String?
      def take_least_familiar
        path = @found.min_by { |candidate| @visits[Crawl.kind_of(candidate)] }
        @found.delete(path) if path
      end

      #: (String, Response) -> void
      def note_links(path, response)
        page = @browser.url_for(path)
        targets(response).each do |target|
          link = Crawl.resolve(page, target)
          @found << link if link && @seen.add?(link)
        end
      end

      #: (Response) -> Array[String]
      def targets(response)
        require "nokogiri"
        nodes = response.html? ? ::Nokogiri::HTML(response.body).css(LINKS) : [] #: untyped
        [response.location, *nodes.map { |node| node["href"] || node["src"] }].compact
      end
    end
  end
end
