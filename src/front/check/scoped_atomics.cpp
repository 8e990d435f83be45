#include "front/check/scoped_atomics.h"

#include <bit>

#include "front/builtins/function_table.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error specialized_scope{"specialized-scope",
                                        "the argument '{}' of '{}' cannot depend on a specialization constant"};
constexpr diag::Error invalid_scope{"invalid-scope", "this scope of '{}' must be {}"};
constexpr diag::Error invalid_semantics{"invalid-semantics", "the semantics of '{}' {}"};
constexpr diag::Error scope_needs_target{
    "scope-needs-target", "this argument of '{}' needs SPIR-V 1.3; compile with '--target-env=vulkan1.1' or later"};

// The values of `gl_Scope*`.
constexpr int64_t device_scope = 1;
constexpr int64_t workgroup_scope = 2;
constexpr int64_t subgroup_scope = 3;
constexpr int64_t invocation_scope = 4;
constexpr int64_t queue_family_scope = 5;
constexpr int64_t shader_call_scope = 6;

// The bits of `gl_Semantics*` and `gl_StorageSemantics*`.
constexpr uint64_t acquire = 0x2;
constexpr uint64_t release = 0x4;
constexpr uint64_t acquire_release = 0x8;
constexpr uint64_t make_available = 0x2000;
constexpr uint64_t make_visible = 0x4000;
constexpr uint64_t is_volatile = 0x8000;
constexpr uint64_t output_storage = 0x1000;
constexpr uint64_t any_storage = 0x40U | 0x100U | 0x800U | output_storage;

constexpr uint64_t acquiring = acquire | acquire_release;
constexpr uint64_t releasing = release | acquire_release;
constexpr uint64_t any_order = acquiring | releasing;
constexpr uint64_t any_flag = make_available | make_visible | is_volatile;

constexpr Gate workgroup_scope_gate =
    always.in({ShaderStage::TessellationControl, ShaderStage::Compute, ShaderStage::Task, ShaderStage::Mesh});
constexpr Gate ray_stages = always.in({ShaderStage::RayGeneration, ShaderStage::Intersection, ShaderStage::AnyHit,
                                       ShaderStage::ClosestHit, ShaderStage::Miss, ShaderStage::Callable});

/// The arguments `storage` and `sem`.
struct Semantics {
    explicit Semantics(Expressions pair)
        : storage(static_cast<uint64_t>(integer_value(pair[0]).value_or(0))),
          bits(static_cast<uint64_t>(integer_value(pair[1]).value_or(0))),
          span(pair[1]->span) {}

    bool has(uint64_t any) const {
        return (bits & any) != 0;
    }

    uint64_t storage;
    uint64_t bits;
    Span span;
};

// Each of these functions completes the message of `invalid_semantics`, or gives null.

const char* fault_of_operation(Intrinsic intrinsic, const Semantics& semantics) {
    switch (intrinsic) {
        case Intrinsic::AtomicLoad:
        case Intrinsic::ImageAtomicLoad:
            return semantics.has(releasing) ? "cannot release, as it only reads" : nullptr;
        case Intrinsic::AtomicStore:
        case Intrinsic::ImageAtomicStore:
            return semantics.has(acquiring) ? "cannot acquire, as it only writes" : nullptr;
        case Intrinsic::ScopedMemoryBarrier:
            if (!semantics.has(any_order)) {
                return "must acquire or release";
            }
            [[fallthrough]];
        case Intrinsic::ControlBarrier:
            return semantics.has(is_volatile) ? "cannot have 'gl_SemanticsVolatile', which is for atomics" : nullptr;
        default:
            return nullptr;
    }
}

const char* fault_of_bits(const Semantics& semantics) {
    if ((semantics.storage & ~any_storage) != 0) {
        return "must have only 'gl_StorageSemantics...' values as their storage";
    }
    if (semantics.has(~(any_order | any_flag))) {
        return "must be made of 'gl_Semantics...' values";
    }
    if (std::popcount(semantics.bits & any_order) > 1) {
        return "can have only one of 'gl_SemanticsAcquire', 'gl_SemanticsRelease' and 'gl_SemanticsAcquireRelease'";
    }
    if (semantics.has(make_available) && !semantics.has(releasing)) {
        return "must release to have 'gl_SemanticsMakeAvailable'";
    }
    if (semantics.has(make_visible) && !semantics.has(acquiring)) {
        return "must acquire to have 'gl_SemanticsMakeVisible'";
    }
    if (semantics.has(any_order) && semantics.storage == 0) {
        return "need some storage to order, such as 'gl_StorageSemanticsBuffer'";
    }
    if (!semantics.has(any_order) && semantics.storage != 0) {
        return "are relaxed and order nothing, so their storage must be 'gl_StorageSemanticsNone'";
    }
    return nullptr;
}

const char* fault_of_unequal(const Semantics& equal, const Semantics& unequal) {
    if (unequal.has(releasing)) {
        return "cannot release where the values are unequal, as nothing is written then";
    }
    if (unequal.has(is_volatile) != equal.has(is_volatile)) {
        return "must have 'gl_SemanticsVolatile' for both outcomes or for neither";
    }
    if ((unequal.storage & ~equal.storage) != 0 || (unequal.has(make_visible) && !equal.has(make_visible))) {
        return "cannot be stronger where the values are unequal than where they are equal";
    }
    return nullptr;
}

class ScopedCall {
public:
    ScopedCall(Context& context, const Identifier& name, const Signature& signature)
        : context_(context), name_(name), signature_(signature) {}

    /// SPIR-V has a shader's scopes and semantics as plain constants.
    bool check_known(Expressions arguments) const {
        for (size_t index = 0; index < arguments.size(); ++index) {
            const Parameter& parameter = parameters_of(signature_)[index];
            if (parameter.must_be_constant && arguments[index]->constness != Constness::Constant) {
                context_.report(specialized_scope, arguments[index]->span, parameter.name(), name_.text);
                return false;
            }
        }
        return true;
    }

    bool check_execution_scope(const Expression* argument) const {
        const int64_t scope = integer_value(argument).value_or(0);
        if (scope == workgroup_scope) {
            return context_.require(workgroup_scope_gate, argument->span, "'gl_ScopeWorkgroup'");
        }
        if (scope == subgroup_scope) {
            return check_target(argument->span);
        }
        return reject_scope(argument, "'gl_ScopeWorkgroup' or 'gl_ScopeSubgroup'");
    }

    /// `arguments` are the memory scope, the storage and the semantics, and perhaps the last two again.
    bool check_ordering(Expressions arguments) const {
        const Semantics semantics(arguments.subspan(1));
        if (!check_fault(fault_of_operation(signature_.intrinsic, semantics), semantics) ||
            !check_semantics(semantics) || !check_memory_scope(arguments[0], semantics.has(any_order))) {
            return false;
        }
        if (arguments.size() == 3) {
            return true;
        }
        const Semantics unequal(arguments.last(2));
        return check_semantics(unequal) && check_fault(fault_of_unequal(semantics, unequal), unequal);
    }

private:
    bool check_memory_scope(const Expression* argument, bool is_ordered) const {
        const Span span = argument->span;
        switch (integer_value(argument).value_or(0)) {
            case device_scope:
                return true;
            case workgroup_scope:
                return context_.require(workgroup_scope_gate, span, "'gl_ScopeWorkgroup'") &&
                       (context_.language.stage != ShaderStage::TessellationControl || use_vulkan_model(span));
            case subgroup_scope:
                return check_target(span);
            case invocation_scope:
                return !is_ordered || reject_scope(argument, "wider than 'gl_ScopeInvocation' to acquire or release");
            case queue_family_scope:
                return use_vulkan_model(span);
            case shader_call_scope:
                return context_.require(ray_stages, span, "'gl_ScopeShaderCallEXT'");
            default:
                return reject_scope(argument, "one of the 'gl_Scope...' values");
        }
    }

    bool check_semantics(const Semantics& semantics) const {
        const bool needs_model = semantics.has(any_flag) || (semantics.storage & output_storage) != 0;
        return check_fault(fault_of_bits(semantics), semantics) && (!needs_model || use_vulkan_model(semantics.span));
    }

    bool check_fault(const char* fault, const Semantics& semantics) const {
        if (fault != nullptr) {
            context_.report(invalid_semantics, semantics.span, name_.text, fault);
        }
        return fault == nullptr;
    }

    bool reject_scope(const Expression* argument, const char* wanted) const {
        context_.report(invalid_scope, argument->span, name_.text, wanted);
        return false;
    }

    bool check_target(Span span) const {
        // The pragma has been reported already.
        if (context_.language.spirv_version >= 0x10300 || context_.language.asks_for_vulkan_memory_model) {
            return true;
        }
        context_.report(scope_needs_target, span, name_.text);
        return false;
    }

    bool use_vulkan_model(Span span) const {
        context_.unit.needs_vulkan_memory_model = true;
        return check_target(span);
    }

    Context& context_;
    const Identifier& name_;
    const Signature& signature_;
};

/// A 64-bit image has its atomics from the extension that gives its type, and so have the forms with a scope.
Extension extension_for(Intrinsic intrinsic, const Type& target, bool is_scoped) {
    if (!is_float(target.scalar)) {
        const bool is_long = bit_width(target.scalar) == 64 && target.kind != TypeKind::Image && !is_scoped;
        return is_long ? Extension::EXT_shader_atomic_int64 : Extension::None;
    }
    switch (intrinsic) {
        case Intrinsic::ImageAtomicExchange:
            return Extension::None;
        case Intrinsic::AtomicMin:
        case Intrinsic::AtomicMax:
        case Intrinsic::ImageAtomicMin:
        case Intrinsic::ImageAtomicMax:
            return Extension::EXT_shader_atomic_float2;
        default:
            return target.scalar == ScalarKind::Float16 ? Extension::EXT_shader_atomic_float2
                                                        : Extension::EXT_shader_atomic_float;
    }
}

}  // namespace

bool check_atomic_operands(Context& context, const Identifier& name, const Signature& signature,
                           Expressions arguments) {
    const Type* target = arguments[0]->type;
    const bool is_scoped = parameters_of(signature).back().must_be_constant;
    const Extension extension = extension_for(signature.intrinsic, *target, is_scoped);
    if (extension != Extension::None &&
        !context.require(with(extension), name.span,
                         diag::format_text(context.arena, "'{}' on '{}'", name.text, context.spell(target)))) {
        return false;
    }
    if (!is_scoped) {
        return true;
    }
    const bool compares =
        signature.intrinsic == Intrinsic::AtomicCompSwap || signature.intrinsic == Intrinsic::ImageAtomicCompSwap;
    const ScopedCall call(context, name, signature);
    return call.check_known(arguments) && call.check_ordering(arguments.last(compares ? 5 : 3));
}

bool check_scoped_barrier(Context& context, const Identifier& name, const Signature& signature, Expressions arguments) {
    const ScopedCall call(context, name, signature);
    return call.check_known(arguments) &&
           (signature.intrinsic != Intrinsic::ControlBarrier || call.check_execution_scope(arguments[0])) &&
           call.check_ordering(arguments.last(3));
}

}  // namespace sheen::front
