#pragma once

#include "front/preprocess/input.h"
#include "sheen/options.h"

namespace sheen::api {

/// Hands the preprocessor's requests to the user's callback.
class CallbackIncluder final : public front::Includer {
public:
    explicit CallbackIncluder(const IncludeCallback& callback) : callback_(callback) {}

    front::IncludeResult include(const front::IncludeRequest& request) override;

private:
    const IncludeCallback& callback_;
    IncludeResult answer_;
};

}  // namespace sheen::api
