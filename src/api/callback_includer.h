#pragma once

#include "base/supervisor.h"
#include "front/preprocess/input.h"
#include "sheen/options.h"

namespace sheen::api {

/// Hands the preprocessor's requests to the user's callback.
class CallbackIncluder final : public front::Includer {
public:
    CallbackIncluder(const IncludeCallback& callback, Supervisor& supervisor)
        : callback_(callback), supervisor_(supervisor) {}

    front::IncludeResult include(const front::IncludeRequest& request) override;

private:
    const IncludeCallback& callback_;
    Supervisor& supervisor_;
    IncludeResult answer_;
};

}  // namespace sheen::api
