# frozen_string_literal: true

# How the blog's index grows with its rows. It reports on the lane that it is run in.
require_relative "subject"

timer = Subject.timer
costs = [10, 100, 1000].map do |rows|
  Article.insert_all(Array.new(rows - Article.count) { |number| {title: "Article #{number}", body: "A body that is long enough."} })
  timer.turn(Subject.paths.map { 3000 / rows })
  pages = Array.new(5) { timer.turn(Subject.paths.map { 3000 / rows })[:pages] }.transpose
  pages.map { |turns| format("%.2f", Subject.median(turns.map { |page| page[:seconds] * 1000 / page[:requests] })) }
end
Subject.paths.zip(costs.transpose) do |path, times|
  Subject::REPORT.puts "#{Roundhouse.status.linked? ? "Lowered" : "Stock"} #{path} with 10, 100 and 1,000 rows: #{times.join(", ")} ms"
end
