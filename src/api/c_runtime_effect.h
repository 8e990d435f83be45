#pragma once

#include "base/arena.h"
#include "sheen/runtime_effect.h"
#include "sheen/sheen_runtime_effect.h"

namespace sheen::api {

/// A runtime effect in the structs of the C API.
class CRuntimeEffect {
public:
    explicit CRuntimeEffect(reflection::RuntimeEffect described);

    const sheen_runtime_effect* get() const {
        return &converted_;
    }

private:
    reflection::RuntimeEffect described_;  ///< Holds the strings.
    Arena arena_;
    sheen_runtime_effect converted_ = {};
};

}  // namespace sheen::api
