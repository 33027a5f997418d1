class StreamsController < ActionController::Base
  include ActionController::Live

  # In one lane, the thread is still at work well after the body has ended.
  def show
    response.stream.write("text")
    response.stream.close
    sleep 0.2 if LANE == "lowered"
    logger.info "streamed"
  end
end
