#include "front/check/scopes.h"

#include <cassert>

namespace sheen::front {

void Scopes::enter() {
    marks_.push_back(arena_, {symbols_.size(), precisions_.size()});
}

void Scopes::leave() {
    const Mark mark = marks_.back();
    marks_.pop_back();
    while (symbols_.size() > mark.symbols) {
        const Symbol* symbol = symbols_.back();
        bindings_.set(arena_, symbol->name.id, symbol->hidden);
        symbols_.pop_back();
    }
    precisions_.truncate(mark.precisions);
}

void Scopes::forget_globals() {
    marks_.push_back(arena_, {0, 0});
    leave();
}

Symbol* Scopes::bind(const Symbol& symbol) {
    Symbol* bound = arena_.make(symbol);
    bound->depth = depth();
    bound->hidden = find(symbol.name.id);
    bindings_.set(arena_, symbol.name.id, bound);
    symbols_.push_back(arena_, bound);
    return bound;
}

Symbol* Scopes::bind_builtin(const Symbol& symbol) {
    assert(find(symbol.name.id) == nullptr);
    Symbol* bound = arena_.make(symbol);
    bound->depth = builtin_depth;
    bound->hidden = nullptr;
    bindings_.set(arena_, symbol.name.id, bound);
    return bound;
}

void Scopes::set_default_precision(const Type* type, Precision precision) {
    // Replacing within the scope keeps the list, and so each look-up, short.
    for (uint32_t index = is_global() ? 0 : marks_.back().precisions; index < precisions_.size(); ++index) {
        if (precisions_[index].type == type) {
            precisions_[index].precision = precision;
            return;
        }
    }
    precisions_.push_back(arena_, {type, precision});
}

Precision Scopes::default_precision(const Type* type) const {
    for (uint32_t count = precisions_.size(); count > 0; --count) {
        if (precisions_[count - 1].type == type) {
            return precisions_[count - 1].precision;
        }
    }
    return Precision::None;
}

}  // namespace sheen::front
