# frozen_string_literal: true

# A random app's routes, with an engine mounted in them, and random calls that make URLs from them.
# Whatever the calls ask of the app's own objects is written to `journal`.
class GeneratedRoutes
  SEGMENTS = %i[id slug locale page tenant].freeze
  CONTROLLERS = %w[posts admin/posts admin/users].freeze
  ACTIONS = %w[index show].freeze
  ENDPOINT = ->(_env) { [200, {}, []] }

  USUAL = [1, 42, "7", "en", "a-b", :sym, "a b+c", "a/b", "café", "50%?#&=", "1.5", "[]"].freeze
  ODD = [nil, nil, "", " ", true, false, 2**70, 1.5, "\xFF", "é".b, "é".encode("ISO-8859-1"), "a".encode("UTF-16LE"), "<b>".html_safe, [1, "a/b"]].freeze

  URL_OPTIONS = {
    host: ["example.com", "www.example.co.uk", "https://example.com:8443", "https://example.com:8443".b, "127.0.0.1", "bücher.example", nil],
    protocol: ["https", "http://", "http://".b, "//", false, nil, :https],
    port: [80, 443, 3000, "3000", nil, false],
    script_name: ["", "/app", "/app/", "/app".b, "/a/b", "/é", nil],
    original_script_name: ["", "/outer"],
    only_path: [true, false],
    trailing_slash: [true, false],
    anchor: ["top", "a b/é", nil, 5],
    subdomain: ["api", false, true],
    domain: ["example.org"],
    format: [:json, "html", nil],
    params: [{a: 1}, {:id => 9, "z" => [1, 2]}, {host: "h", a: nil}, "text", nil],
    path_params: [{locale: "de"}, {tenant: "t", extra: 1}],
    user: ["me"],
    password: ["a secret"],
    path: ["elsewhere"]
  }.freeze

  Record = Struct.new(:label, :param, :journal) do
    def to_param = param.tap { journal << label }

    def inspect = "#<Record #{label}>"
  end

  attr_reader :journal

  def initialize(seed)
    @random = Random.new(seed)
    @journal = []
    @app, @engine = route_set, route_set
    @routes = {@app => draw(@app), @engine => draw(@engine)}
    mount
  end

  # A description, and a callable that can be run in each lane.
  def call
    routes = pick([@app, @engine])
    route = pick(@routes.fetch(routes))
    context = context_for(routes)
    name, arguments = chance(0.25) ? [:url_for, [options_for(route)]] : [:"#{route.name}_#{pick(%w[path url])}", arguments_for(route)]
    description = "#{name}(#{arguments.inspect}) for #{route.path.spec} #{route.defaults} in #{context.url_options} and #{routes.default_url_options}"
    [description, -> { context.public_send(name, *(given = arguments.map { |item| item.is_a?(Hash) ? item.dup : item })).tap { journal << given.inspect } }]
  end

  # Calls of one helper with the same options, but with other arguments and from other pages.
  def repeated_calls(count)
    routes = pick([@app, @engine])
    route = pick(@routes.fetch(routes))
    name, given = :"#{route.name}_#{pick(%w[path url])}", {format: pick([:json, nil]), **some(SEGMENTS - route.required_parts, 0.6).to_h { |key| [key, pick(%i[en de])] }}
    Array.new(count) do
      context, arguments = context_for(routes), Array.new(route.required_parts.size) { value }
      [name, -> { context.public_send(name, *arguments, given.dup) }]
    end
  end

  private

  def pick(choices) = choices.sample(random: @random)

  def chance(share) = @random.rand < share

  def some(choices, share) = choices.select { chance(share) }

  def route_set
    config = ActionDispatch::Routing::RouteSet::Config.new(chance(0.2) ? "/root" : nil, false)
    ActionDispatch::Routing::RouteSet.new(config).tap do |routes|
      routes.default_url_options = {locale: "en", **url_options(0.05)} if chance(0.2)
      routes.disable_clear_and_finalize = true
    end
  end

  def draw(routes)
    declarations = Array.new(8) { |index| [chance(0.15) ? {locale: "de"} : {}, *declaration("route#{index}")] }
    ActionDispatch.deprecator.silence do
      routes.draw { declarations.each { |outer, path, options| scope(**outer) { get(path, **options) } } }
    end
    routes.routes.to_a
  end

  def declaration(name)
    segments = SEGMENTS.sample(@random.rand(4), random: @random)
    segments << pick([:action, :controller, :domain, *segments]) if chance(0.08)
    pieces = segments.map { |segment| pick(["/:%s", "/:%s", "/:%s", "/x-:%s", "(/:%s)", "(/by/:%s)", "/*%s"]) % segment }
    pieces[-2..] = "(#{pieces[-2]}(#{pieces[-1]}))" if pieces.size > 1 && chance(0.15)
    options = {as: name, defaults: some(SEGMENTS, 0.1).to_h { |segment| [segment, pick(["en", 1, "7", nil])] }}
    options[:constraints] = (some(segments, 0.15) - [:controller]).to_h { |segment| [segment, pick([/\d+/, /[^\/]+/, /en|de/])] }
    options[:defaults].merge!(url_options(0.03).slice(:subdomain, :protocol, :trailing_slash, :anchor, :format, :host))
    options[:format] = pick([true, false]) if chance(0.15)
    target = chance(0.1) ? {to: ENDPOINT} : {controller: pick(CONTROLLERS), action: pick(ACTIONS)}.except(*segments)
    [pieces.insert(@random.rand(pieces.size + 1), pick(["/#{name}", "/#{name}", "/é", ""])).join.presence || "/", options.merge(target)]
  end

  # As `mount` does for an engine, without the class and the proxy method that would outlive the example.
  def mount
    namer = nil
    @engine.define_singleton_method(:define_mounted_helper) { |_name, script_namer| namer = script_namer }
    engine, path = Struct.new(:routes).new(@engine), pick(["/", "/shop", "/a/b", "/:tenant/shop", "(/:locale)/shop"])
    @app.draw do
      mount ENDPOINT, at: path, as: :engine
      define_generate_prefix(engine, "engine")
    end
    @namer = namer
    @classes = [@app, @engine].to_h { |routes| [routes, Struct.new(:url_options).include(routes.url_helpers)] }
  end

  def context_for(routes)
    options = {host: "example.com", protocol: "http://", port: nil, script_name: pick(["", "", "/shop"]), _recall: recall, **url_options(0.02)}
    options[pick(SEGMENTS)] = value if chance(0.15)
    return @classes.fetch(routes).new(options.freeze) unless routes == @engine && chance(0.5)

    ActionDispatch::Routing::RoutesProxy.new(routes, @classes.fetch(@app).new(options.freeze), routes.url_helpers, @namer)
  end

  def recall
    return {} if chance(0.2)

    {controller: pick(CONTROLLERS), action: pick(ACTIONS), **some(SEGMENTS.shuffle(random: @random), 0.5).to_h { |name| [name, pick(%w[3 de])] }}
  end

  def url_options(share) = some(URL_OPTIONS.keys, share).to_h { |name| [name, pick(URL_OPTIONS.fetch(name)).deep_dup] }.then { |item| item[:user] ? {password: "p", **item} : item }

  def arguments_for(route)
    return [options_for(route).except(:controller, :action)] if chance(0.15)

    arguments = Array.new([route.required_parts.size + pick([0, 0, 0, 0, 0, 1, -1]), 0].max) { value }
    chance(0.5) ? arguments : arguments << extras
  end

  def options_for(route)
    target = route.defaults.slice(:controller, :action).select { chance(0.9) }
    target[:controller] = pick(["/#{target[:controller]}", "/#{target[:controller]}", :users, target[:controller]]) if target[:controller]
    target[:use_route] = pick([route.name, :unknown]) if chance(0.05)
    {**target, **some(route.parts - [:format], 0.85).shuffle(random: @random).to_h { |name| [name, value] }, **extras}
  end

  def extras
    keys = some([*SEGMENTS, :q, :sort, :"a b", "text"], 0.12) + some(%i[controller action], 0.02)
    keys.to_h { |key| [key, SEGMENTS.include?(key) ? value : nested] }.merge(url_options(0.05))
  end

  def nested(depth = 0)
    return value if depth > 2 || chance(0.5)

    values = Array.new(@random.rand(4)) { nested(depth + 1) }
    chance(0.5) ? values : values.to_h { |item| [pick([:b, :a, "c d", :"e[]", "a"]), item] }
  end

  def value
    plain = chance(0.08) ? pick(ODD) : pick(USUAL)
    if chance(0.3)
      Record.new(@random.rand(1000), chance(0.9) ? plain.to_s : plain, journal)
    else
      plain
    end
  end
end
