# Shows what the tracers recorded, so that `compare` covers that too.
class TracesController < ApplicationController
  def show
    sentry = Sentry.get_current_client.transport.events.map { |event| [event.transaction, event.try(:spans)&.map { |span| span.values_at(:op, :description) }] }
    spans = SPANS.finished_spans.map { |span| [span.name, span.attributes&.keys] }
    SPANS.reset
    new_relic = NewRelic::Agent.instance.stats_engine.harvest!.to_h.to_h { |metric, stats| [metric.to_s, stats.call_count] }.reject { |name, _| name.match?(/Supportability|GC|Apdex/) }
    render plain: JSON.pretty_generate({sentry:, spans:, new_relic:, unloaded: Article.all.map { |article| article.comments.to_a.size }})
  end
end
