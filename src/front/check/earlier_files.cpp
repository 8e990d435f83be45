#include "front/check/earlier_files.h"

#include <algorithm>

#include "front/interface/instances.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error shared_length_differs{"shared-length-differs",
                                            "'{}' has {} elements here, and needs {} in another file of this stage"};

bool have_same_members(const Struct& left, const Struct& right) {
    return std::ranges::equal(left.members, right.members, [](const Member& one, const Member& other) {
        return one.name.id == other.name.id && same_type(one.type, other.type);
    });
}

/// What `layout(...) uniform;` and its kin say holds only for the rest of their file.
void forget_defaults(Context& context) {
    InterfaceState& state = *context.interface_state;
    const InterfaceState fresh;
    state.uniform_defaults = fresh.uniform_defaults;
    state.buffer_defaults = fresh.buffer_defaults;
    if (context.language.rules == Rules::OpenGl) {
        state.uniform_defaults.packing = Packing::Shared;
        state.buffer_defaults.packing = Packing::Shared;
    }
    state.atomic_counter_offsets.truncate(0);
    state.shared_defaults = fresh.shared_defaults;
    state.default_stream = fresh.default_stream;
    state.default_feedback_buffer = fresh.default_feedback_buffer;
}

void merge_lengths(Context& context, const Variable& earlier, const Variable& later) {
    if (!earlier.type->is_array() || !later.type->is_array() || later.type->is_unsized_array()) {
        return;
    }
    ArrayLength& length = *earlier.type->length;
    const ArrayLength& given = *later.type->length;
    if (earlier.type->is_unsized_array() ? length.value > given.value : length.value != given.value) {
        context.report(shared_length_differs, later.name.span, later.name.text, given.value, length.value)
            .note(earlier.name.span, "that declaration is here");
    } else {
        length = given;
    }
}

/// The next counter without an `offset` follows one that is declared again.
void pass_atomic_counter(Context& context, const Variable& counter) {
    const Layout& layout = counter.qualifiers.layout;
    ArenaVector<uint64_t>& offsets = context.interface_state->atomic_counter_offsets;
    while (offsets.size() <= *layout.binding) {
        offsets.push_back(context.arena, 0);
    }
    offsets[*layout.binding] = *layout.offset + sizeof(uint32_t) * scalar_count(counter.type);
}

}  // namespace

void begin_next_file(Context& context) {
    for (const Symbol* symbol : context.scopes.symbols()) {
        if (symbol->kind == SymbolKind::Struct) {
            context.earlier_structs.set(context.arena, symbol->name.id, symbol->type);
        }
    }
    context.earlier_blocks.truncate(0);
    for (Variable* variable : context.unit.globals) {
        if (block_of(*variable) != nullptr) {
            context.earlier_blocks.push_back(context.arena, variable);
        } else if (variable->constness == Constness::Runtime || variable->qualifiers.layout.constant_id) {
            context.earlier_variables.set(context.arena, variable->name.id, variable);
        }
    }
    context.scopes.forget_globals();
    forget_defaults(context);
    ++context.file;
}

const Type* share_struct(Context& context, const Type* type) {
    if (!type->is_struct() || !type->structure->name.id || !context.scopes.is_global()) {
        return type;
    }
    const Type* earlier = context.earlier_structs.get(type->structure->name.id);
    return earlier != nullptr && earlier->is_struct() && have_same_members(*earlier->structure, *type->structure)
               ? earlier
               : type;
}

Variable* share_variable(Context& context, const Variable& variable) {
    Variable* earlier = context.earlier_variables.get(variable.name.id);
    if (earlier == nullptr || variable.qualifiers.storage == Storage::Local) {
        return nullptr;
    }
    merge_lengths(context, *earlier, variable);
    if (contents_of(earlier->type).has(Content::AtomicCounter) && earlier->qualifiers.layout.offset) {
        pass_atomic_counter(context, *earlier);
    }
    if (earlier->initializer == nullptr && variable.initializer != nullptr) {
        earlier->initializer = variable.initializer;
        // It may read what this file has declared so far.
        ArenaVector<Variable*>& globals = context.unit.globals;
        Variable** place = std::find(globals.begin(), globals.end(), earlier);
        std::rotate(place, place + 1, globals.end());
    }
    return earlier;
}

Variable* find_earlier_block(const Context& context, Name name, Storage storage) {
    for (Variable* variable : context.earlier_blocks) {
        const Storage own = variable->qualifiers.storage;
        const bool fits = own == storage || (own == Storage::PushConstant && storage == Storage::Uniform) ||
                          (own == Storage::ShaderRecord && storage == Storage::Buffer);
        if (fits && block_of(*variable)->name.id == name) {
            return variable;
        }
    }
    return nullptr;
}

}  // namespace sheen::front
