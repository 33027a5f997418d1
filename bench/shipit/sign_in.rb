# Shipit signs people in through GitHub, so the pages run with SHIPIT_DISABLE_AUTH. The API still wants a token.
token = Shipit::ApiClient.find_by!(name: "Benchmark").authentication_token
headers["Authorization"] = ActionController::HttpAuthentication::Basic.encode_credentials(token, "")
