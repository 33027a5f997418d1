# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "an action" do
  include RequestLanes

  let(:tower) { [/Rescue#process_action/, /Callbacks#process_action/, /BasicImplicitRender#send_action/] }

  def payloads(routes, path)
    heard = []
    listener = ->(name, *, payload) { heard << [name, payload.transform_values { |value| (Hash === value || !value.respond_to?(:headers)) ? value : value.class }.except(:headers, :exception_object)] }
    ActiveSupport::Notifications.subscribed(listener, /\A(start_processing|process_action)\./) { exchange(routes, env_for(path)) }
    heard.map { |name, payload| [name, payload.keys, payload.except(:view_runtime, :db_runtime)] }
  end

  it "runs after its callbacks, in the format that they leave" do
    [ActionController::Base, ActionController::API].each do |base|
      routes = routes_to(base) do
        before_action { request.format = :json if params[:as] }
        def show = render(plain: formats.inspect)

        def silent = nil
      end
      expect(same_exchange(routes, "/show?as=1", skipping: tower).body).to eq "[:json]"
      expect(same_exchange(routes, "/show", "HTTP_ACCEPT" => "text/csv, text/x-odd, text/plain").body).to eq "[:csv, :text]"
      expect(same_exchange(routes, "/silent", :method => "POST", "HTTP_ACCEPT" => "application/json").status).to eq 204
    end
  end

  it "tells subscribers what Rails tells them, when it answers, raises and throws" do
    routes = routes_to do
      def show = head(:created)

      def missing = raise(ActiveRecord::RecordNotFound)

      def leave = throw(:out, [401, {}, []])
    end
    catching = ->(env) { catch(:out) { routes.call(env) } }
    statuses = %w[/show/1 /missing /leave].map { |path| kept { payloads(catching, path) }.last.last[:status] }
    expect(statuses).to eq [201, 404, nil]
  end

  it "keeps an override in front, and goes through one that lies below" do
    marking = Module.new { private def process_action(*) = super.tap { response.headers["x-mark"] = "seen" } }
    in_front = routes_to { [include(marking), define_method(:show) { head :ok }] }
    expect(header(same_exchange(in_front, "/show", skipping: tower), "x-mark")).to eq "seen"

    layered = Class.new(ActionController::Metal) do
      [marking, *ActionController::API::MODULES].each { |mod| include mod }
      abstract!
    end
    expect(header(same_exchange(routes_to(layered) { def show = head(:ok) }, "/show"), "x-mark")).to eq "seen"
  end

  it "goes through a controller's own `send_action`" do
    routes = routes_to do
      def show = head(:ok)

      private def send_action(*) = super.tap { response.headers["x-mark"] = "sent" }
    end
    expect(header(same_exchange(routes, "/show", skipping: tower.first(2)), "x-mark")).to eq "sent"
  end

  it "asks for its name as Rails does, and is handed an override's block" do
    routes = routes_to do
      def show = render(plain: block_given? ? yield : "none")

      private

      def action_name = super.to_s

      def process_action(*) = params[:block] ? super { "given" } : super
    end
    expect([same_exchange(routes, "/show", skipping: tower).body, same_exchange(routes, "/show?block=1").body]).to eq %w[none given]
  end

  it "is joined by none of roundhouse's on a bare controller that includes Rails' modules" do
    expect(kept { Class.new(ActionController::Metal) { [ActionController::Base::MODULES.each { |mod| include mod }, define_method(:show) {}] }.action_methods.grep(/roundhouse|\Ashow\z/) }).to eq %w[show]
  end

  it "goes to the `rescue_from` for its error, or else for the cause" do
    routes = routes_to do
      rescue_from(KeyError, NotImplementedError) { |error| render plain: "#{error.class} #{request.env["action_dispatch.show_detailed_exceptions"]}" }

      def fail = raise(params[:with].constantize, cause: params[:cause]&.constantize&.new)
    end
    pages = same_exchanges(routes, %w[NotImplementedError TypeError&cause=KeyError TypeError].map { |query| ["/fail?with=#{query}", {}] })
    expect(pages.map { |page| page.body || page.error.first }).to eq ["NotImplementedError false", "KeyError false", TypeError]
  end
end
