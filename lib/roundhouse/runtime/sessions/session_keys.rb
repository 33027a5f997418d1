# frozen_string_literal: true

module Roundhouse
  module Runtime
    module Sessions
      # `session[:user_id]` and `flash[:notice]`, once they are loaded. Rails makes a new string of the key each time.
      module SessionKeys
        SESSION = "ActionDispatch::Request::Session"

        module Session
          #: (untyped) -> untyped
          def [](key)
            name = SessionKeys.name_of(key) if @loaded && SESSIONS.covers?(self)
            (name && name != "session_id") ? @delegate[name] : __send__(:"_roundhouse_stock_[]", key)
          end

          #: (untyped, untyped) -> untyped
          def []=(key, value)
            name = SessionKeys.name_of(key) if @loaded && @enabled && SESSIONS.covers?(self)
            name ? @delegate[name] = value : __send__(:"_roundhouse_stock_[]=", key, value)
          end
        end

        module FlashHash
          #: (untyped) -> untyped
          def [](key) = (Symbol === key && PATH.active?) ? @flashes[key.name] : __send__(:"_roundhouse_stock_[]", key)
        end

        PATH = Linker::FastPath.new(:session_keys) #: Linker::FastPath
        PATH.assumptions.loads "ActionDispatch::Flash"
        PATH.replaces SESSION, with: Session
        PATH.replaces "ActionDispatch::Flash::FlashHash", with: FlashHash

        SESSIONS = PATH.guard({SESSION => %i[load_for_read! load_for_write! loaded? enabled?]}) #: Linker::Guard

        #: (untyped) -> String?
        def self.name_of(key) = (Symbol === key) ? key.name : (key if Native.class_of(key).equal?(String))
      end
    end
  end
end
