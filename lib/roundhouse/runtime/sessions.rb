# frozen_string_literal: true

require_relative "sessions/cookie_jars"
require_relative "sessions/cookie_sessions"
require_relative "sessions/csrf_tokens"
require_relative "sessions/encrypted_cookies"
require_relative "sessions/expiries"
require_relative "sessions/flashes"
require_relative "sessions/form_escapes"
require_relative "sessions/sealing"
require_relative "sessions/session_keys"
require_relative "sessions/signatures"

module Roundhouse
  module Runtime
    add Sessions::CookieJars, Sessions::CsrfTokens, Sessions::FormEscapes, Sessions::Sealing, Sessions::Signatures
    add Sessions::CookieSessions, Sessions::EncryptedCookies, Sessions::Expiries, Sessions::Flashes, Sessions::SessionKeys
  end
end
