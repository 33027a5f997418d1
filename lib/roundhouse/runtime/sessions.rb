# frozen_string_literal: true

require_relative "sessions/cookie_jars"
require_relative "sessions/csrf_tokens"
require_relative "sessions/form_escapes"

module Roundhouse
  module Runtime
    add Sessions::CookieJars, Sessions::CsrfTokens, Sessions::FormEscapes
  end
end
