# frozen_string_literal: true

require "json"

# What a script has to hand inside the process of an AppCopy.
module Inside
  HOME = File.dirname(Dir.pwd)

  module_function

  # The page, and the files in which a site method made markup for it.
  def visit(path = "/probe")
    folded = []
    trace = TracePoint.new(:return) do |point|
      next unless defined?(Roundhouse::Sites) && Roundhouse::Sites.equal?(point.self) && point.return_value

      folded << File.basename(caller_locations.find { |frame| frame.path.start_with?("#{HOME}/") && !frame.path.end_with?("/sites.rb") }.path)
    end
    response = trace.enable { Rack::MockRequest.new(Rails.application).get(path) }
    status = Roundhouse.status
    {status: response.status, body: response.body.dup.force_encoding("UTF-8"), folded: folded.uniq.sort, linked: status.linked, unlinked: status.unlinked}
  end

  # The block's value, from a process of its own, so that one boot can serve many patches.
  def forked
    reader, writer = IO.pipe
    pid = fork do
      writer.write(JSON.generate(yield))
      exit!(true)
    end
    writer.close
    JSON.parse(reader.read).tap { Process.wait(pid) }
  end

  def report(value) = File.write(File.join(HOME, "report.json"), JSON.generate(value))
end
