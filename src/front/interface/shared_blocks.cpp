#include "front/interface/shared_blocks.h"

#include "front/interface/instances.h"

namespace sheen::front {
namespace {

constexpr diag::Error shared_block_array{"shared-block-array", "a shared block cannot be an array"};
constexpr diag::Error shared_outside_block{"shared-outside-block",
                                           "'{}' must be inside a block, since this shader has the shared block '{}'"};

constexpr Gate shared_blocks =
    with(Extension::EXT_shared_memory_block).in({ShaderStage::Compute, ShaderStage::Task, ShaderStage::Mesh});

}  // namespace

bool require_shared_blocks(Context& context, Span span) {
    return context.require(shared_blocks, span, "a shared block");
}

void check_shared_block(Context& context, const Variable& instance) {
    if (instance.type->is_array()) {
        context.report(shared_block_array, instance.name.span);
    }
}

void finish_shared_blocks(Context& context) {
    const Struct* block = nullptr;
    const Variable* loose = nullptr;
    for (const Variable* variable : context.unit.globals) {
        if (variable->qualifiers.storage != Storage::Shared || variable->type->is_error()) {
            continue;
        }
        if (is_block(variable->type)) {
            block = block_of(*variable);
        } else if (loose == nullptr) {
            loose = variable;
        }
    }
    if (block != nullptr && loose != nullptr) {
        context.report(shared_outside_block, loose->name.span, loose->name.text, block->name.text)
            .note(block->name.span, "the block is declared here");
    }
}

}  // namespace sheen::front
