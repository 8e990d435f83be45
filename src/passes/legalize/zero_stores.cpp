#include "passes/legalize/zero_stores.h"

#include <algorithm>

#include "passes/legalize/build_loops.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

constexpr unsigned constant_weight_limit = 32;
constexpr uint32_t longest_unrolled_array = 4;
constexpr uint32_t store_limit = 16'384;

constexpr diag::Error too_large_to_zero{"too-large-to-zero", "'{}' takes more than {} statements to set to zero"};

}  // namespace

ZeroStores::ZeroStores(ir::Builder& builder, ZeroStyle style, diag::Diagnostics& diagnostics)
    : builder_(builder),
      module_(builder.module),
      style_(style),
      diagnostics_(diagnostics),
      summaries_(module_.arena.make_array<Summary>(module_.types.size())) {
    for (uint32_t index = 0; index < summaries_.size(); ++index) {
        summaries_[index] = summarize(module_.types[TypeId(index)]);
    }
}

ZeroStores::Summary ZeroStores::summarize(const ir::Type& type) const {
    if (type.kind == TypeKind::Array) {
        const Summary& element = summaries_[type.element.index()];
        return {element.weight, element.is_whole && style_ == ZeroStyle::Null, element.has_zeros && type.length};
    }
    if (type.kind != TypeKind::Struct) {
        const bool is_numeric = type.count != 0 || type.kind == TypeKind::CooperativeMatrix;
        return {1, is_numeric, is_numeric};
    }
    Summary summary = {.is_whole = true};
    for (const ir::Member& member : type.structure->members) {
        const Summary& part = summaries_[member.type.index()];
        summary.weight =
            static_cast<uint8_t>(std::min<unsigned>(summary.weight + part.weight, constant_weight_limit + 1));
        summary.is_whole = summary.is_whole && part.is_whole;
        summary.has_zeros = summary.has_zeros || part.has_zeros;
    }
    // Text can neither construct a block, nor a struct without a name.
    const bool has_constructor = type.structure->role == ir::StructRole::Plain && !type.structure->name.empty() &&
                                 summary.weight <= constant_weight_limit;
    summary.is_whole = summary.is_whole && (style_ == ZeroStyle::Null || has_constructor);
    return summary;
}

ValueId ZeroStores::zero_of(TypeId type) {
    Summary& summary = summaries_[type.index()];
    if (summary.is_whole && !summary.zero) {
        summary.zero = make_zero(type);
    }
    return summary.zero;
}

ValueId ZeroStores::make_zero(TypeId id) {
    const ir::Type type = module_.types[id];
    if (type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector) {
        return builder_.zero(id);
    }
    if (style_ == ZeroStyle::Null || type.kind == TypeKind::CooperativeMatrix) {
        ir::Builder among_globals(module_);
        among_globals.position = {module_.globals};
        return among_globals.emit(Op::ConstantNull, id);
    }
    const size_t count = type.kind == TypeKind::Struct ? type.structure->members.size() : type.count;
    const std::span<ir::Operand> parts = module_.arena.make_array<ir::Operand>(count);
    for (uint32_t index = 0; index < count; ++index) {
        parts[index] = zero_of(module_.types.part(id, index));
    }
    return builder_.composite(id, parts);
}

void ZeroStores::fill(ValueId variable, ir::Operands steps) {
    variable_ = variable;
    store_count_ = 0;
    steps_.truncate(0);
    TypeId type = pointee_of(module_, variable);
    for (const ir::Operand& step : steps) {
        steps_.push_back(module_.arena, step);
        const bool is_member = module_.types[type].kind == TypeKind::Struct;
        type = module_.types.part(type, is_member ? static_cast<uint32_t>(module_.scalar(step.value()).bits) : 0);
    }
    fill_part(type);
    if (store_count_ > store_limit) {
        diagnostics_.report(too_large_to_zero, builder_.span, declared_name(module_, variable), store_limit);
        diagnostics_.stop();
    }
}

void ZeroStores::store(ValueId zero) {
    ++store_count_;
    const ValueId pointer = follow_steps(builder_, variable_, steps_.span());
    if (module_.memory_model != spirv::MemoryModel::Vulkan ||
        module_.type_of(variable_).storage != spirv::StorageClass::Workgroup) {
        builder_.store(pointer, zero);
        return;
    }
    const auto access = spirv::MemoryAccess::MakePointerAvailable | spirv::MemoryAccess::NonPrivatePointer;
    const ValueId scope = builder_.uint_constant(static_cast<uint32_t>(spirv::Scope::Workgroup));
    builder_.emit(Op::Store, {}, {pointer, zero, ir::literal(access), scope});
}

void ZeroStores::fill_step(ValueId step, TypeId part) {
    steps_.push_back(module_.arena, step);
    fill_part(part);
    steps_.pop_back();
}

void ZeroStores::fill_part(TypeId id) {
    if (!summaries_[id.index()].has_zeros || store_count_ > store_limit || diagnostics_.is_stopped()) {
        return;
    }
    const ir::Type type = module_.types[id];
    // A fragment output takes only constant indices.
    const bool is_color = execution_model_of(module_) == spirv::ExecutionModel::Fragment &&
                          module_.type_of(variable_).storage == spirv::StorageClass::Output;
    if (const ValueId zero = zero_of(id)) {
        store(zero);
    } else if (type.kind == TypeKind::Struct) {
        for (uint32_t index = 0; index < type.structure->members.size(); ++index) {
            fill_step(builder_.int_constant(static_cast<int32_t>(index)), type.structure->members[index].type);
        }
    } else if (module_.is_constant(type.length) && (is_color || *known_length(module_, id) <= longest_unrolled_array)) {
        for (uint32_t index = 0; index < *known_length(module_, id); ++index) {
            fill_step(builder_.int_constant(static_cast<int32_t>(index)), type.element);
        }
    } else {
        fill_in_loop(type);
    }
}

void ZeroStores::fill_in_loop(const ir::Type& array) {
    const OpenLoop open = open_counted_loop(builder_, array.length, "i");
    fill_step(builder_.load(open.counter), array.element);
    close_counted_loop(builder_, open);
}

}  // namespace sheen::passes
