#pragma once

#include <span>

#include "base/arena.h"
#include "sheen/gl_interface.h"
#include "sheen/sheen_gl_interface.h"

namespace sheen::api {

/// A GL interface in the structs of the C API.
class CGlInterface {
public:
    explicit CGlInterface(reflection::GlInterface described);

    const sheen_gl_interface* get() const {
        return &converted_;
    }

private:
    template <typename Item>
    auto convert_all(std::span<const Item> items);

    sheen_gl_variable convert(const reflection::GlVariable& variable);
    sheen_gl_block convert(const reflection::GlBlock& block);
    sheen_gl_variables list(std::span<const reflection::GlVariable> variables);

    reflection::GlInterface described_;  ///< Holds the strings and the array sizes.
    Arena arena_;
    sheen_gl_interface converted_ = {};
};

}  // namespace sheen::api
