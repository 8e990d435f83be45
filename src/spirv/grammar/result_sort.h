#pragma once

#include <cstdint>

namespace sheen::spirv {

/// What an instruction's result is to those that name it.
enum class ResultSort : uint8_t {
    Other,  ///< None, or one that only some may name: a label, a function, its type, debug information.
    Value,
    Type,
};

}  // namespace sheen::spirv
