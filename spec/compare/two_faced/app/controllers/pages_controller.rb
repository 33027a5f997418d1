class PagesController < ActionController::Base
  def home
    render html: <<~HTML.html_safe
      <a href="/same/1">1</a> <a href="same/2#top">2</a> <a href="http://www.example.com/moved">moved</a>
      <a href="/same/1">again</a> <a href="https://elsewhere.test/same/4">elsewhere</a> <a href="mailto:a@example.com">mail</a>
      <a href="/same/5" data-turbo-method="delete">delete</a> <a href="/logout">sign out</a> <a href="http://[">broken</a>
    HTML
  end

  def same = render(plain: "page #{params[:id]}")

  def moved = redirect_to("/same/3")

  # Does everything that differs between two runs unless it is pinned, masked or undone.
  def busy
    note = Note.create!(text: SecureRandom.uuid)
    Rails.cache.fetch("note", expires_in: 1.hour) { note }
    NoteMailer.note(note.text).deliver_now
    NoteJob.set(wait: 1.minute).perform_later(note.id)
    Sidekiq::Client.new.push("args" => [note.id])
    ActionCable.server.broadcast("notes", {id: note.id})
    logger.info "#{Object.new} took #{Process.clock_gettime(Process::CLOCK_MONOTONIC)}ms"
    logger.info "roundhouse: only here" if LANE == "lowered"
    render json: [
      note, Note.count, Rails.cache.increment("visits"), form_authenticity_token, rand, Time.now.to_f, DateTime.now.strftime("%N"),
      Process.clock_gettime(Process::CLOCK_REALTIME), Rails.configuration.x.drawn_at_boot, logger.level
    ]
  end

  def differs
    case params[:aspect]
    when "status" then return head((LANE == "stock") ? 200 : 202)
    when "body" then return render(plain: "café\nin the #{LANE} lane\n")
    when "headers" then cookies[:lane] = LANE
    when "sql" then logger.silence { Note.find_by(text: LANE) }
    when "log" then logger.info(LANE)
    when "cache" then Rails.cache.write("lane", {name: LANE})
    when "repeat" then logger.info(LANE) if Rails.cache.increment("repeats") > 1
    when "mail" then NoteMailer.note(LANE).deliver_now
    when "jobs" then NoteJob.perform_later(LANE)
    when "broadcasts" then logger.silence { ActionCable.server.broadcast("notes", LANE) }
    when "events" then ActiveSupport::Notifications.instrument("lane.two_faced", lane: LANE)
    when "message" then Rails.error.handle { raise ArgumentError, LANE }
    when "frames" then Rails.error.handle { raise_from_a_line_of_its_own }
    end
    head :ok
  end

  def crash = raise(ArgumentError, "no page here")

  def die = (LANE == "lowered") ? Process.kill("KILL", Process.pid) : head(:ok)

  def unlink
    Roundhouse.status.linked.clear
    head :ok
  end

  def unstable = render(plain: "process #{Process.pid}")

  def unstable_and_different = render(plain: "process #{Process.pid}\n#{LANE}")

  def login
    render inline: "<%= form_with(url: '/session') { |form| form.text_field(:name) + form.hidden_field(:role, value: 'member') } %>"
  end

  def sign_in
    session[:user] = "#{params[:role]} #{params[:name]}"
    redirect_to "/members"
  end

  def members
    head((session[:user] == "member Ada" && request.headers["X-Token"] == "secret") ? :ok : :unauthorized)
  end

  private

  def raise_from_a_line_of_its_own
    raise "the same message" if LANE == "stock"
    raise "the same message"
  end
end
