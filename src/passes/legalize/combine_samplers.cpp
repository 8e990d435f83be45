#include "passes/legalize/combine_samplers.h"

#include <algorithm>
#include <map>

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

constexpr diag::Error uncombinable_sampler{"uncombinable-sampler",
                                           "this texture and its sampler cannot be combined for the target: {}"};

/// Bounds the pairs, which can multiply from one call to the next.
constexpr uint32_t pair_limit = 1024;

/// A global or a parameter, and the indices that choose a part of it.
struct Path {
    ValueId root;
    ArenaVector<ir::Operand> indices;
};

struct Pair {
    ValueId texture;
    ValueId sampler;  ///< None for a texture that is used without one.
    bool is_depth = false;
    /// Of a parameter whose sampler is a constant element of a global array: that element. The caller chooses it.
    ir::Operands element;
    ValueId combined;  ///< A global if both halves are, and otherwise a parameter.
};

bool is_separate(const ir::Type& type) {
    return type.kind == TypeKind::Sampler || (type.kind == TypeKind::Image && !type.image.is_storage);
}

class Combination {
public:
    Combination(ir::Module& module, diag::Diagnostics& diagnostics)
        : module_(module),
          types_(module.types),
          builder_(module),
          diagnostics_(diagnostics),
          parameters_(module.arena.make_array<ArenaVector<Pair>>(module.function_count())) {}

    void run() {
        const uint32_t count = module_.value_count();
        for (const ir::FunctionId function : order_calls(module_, module_.entry_points[0].function, module_.arena)) {
            rewrite_function(function);
        }
        for (uint32_t index = 0; index < count && !has_failed_; ++index) {
            const ValueId id(index);
            if (module_[id].block && holds_separate(id) && module_[id].opcode != Op::Image) {
                keep_if_unused(id);
                module_.remove(id);
            }
        }
    }

private:
    /// What a handle, an array of them or a pointer to either holds.
    TypeId content_of(ValueId id) const {
        const ir::Type& type = module_.type_of(id);
        return type.kind == TypeKind::Pointer ? type.element : module_[id].type;
    }

    bool holds_separate(ValueId id) const {
        return module_[id].type && is_separate(types_[types_.innermost_element(content_of(id))]);
    }

    bool is_global(ValueId id) const {
        return !id || module_[id].block == module_.globals;
    }

    uint32_t depth_of(ValueId root) const {
        uint32_t depth = 0;
        for (TypeId type = content_of(root); types_[type].kind == TypeKind::Array; type = types_[type].element) {
            ++depth;
        }
        return depth;
    }

    void fail(const char* reason) {
        if (!has_failed_) {
            diagnostics_.report(uncombinable_sampler, builder_.span, reason);
        }
        has_failed_ = true;
    }

    Path path_to(ValueId id) {
        ArenaVector<ir::Operand> backwards;
        while (module_[id].opcode == Op::Load || module_[id].opcode == Op::CopyObject ||
               module_[id].opcode == Native::Alias || is_access_chain(module_[id].opcode)) {
            const ir::Operands operands = module_[id].operands;
            for (size_t step = operands.size() - 1; step > 0 && is_access_chain(module_[id].opcode); --step) {
                backwards.push_back(module_.arena, operands[step]);
            }
            id = operands[0].value();
        }
        if (!holds_separate(id) || (!is_global(id) && module_[id].block != module_[builder_.function].body) ||
            (module_[id].opcode != Native::Variable && module_[id].opcode != Native::Parameter)) {
            fail("each must be a uniform, a parameter or an element of one");
        }
        Path path = {.root = id};
        for (uint32_t step = backwards.size(); step > 0; --step) {
            path.indices.push_back(module_.arena, backwards[step - 1]);
        }
        return path;
    }

    /// `element` in arrays of the dimensions that `shape` has.
    TypeId with_dimensions(TypeId shape, TypeId element) {
        const ir::Type type = types_[shape];
        return type.kind == TypeKind::Array ? types_.array(with_dimensions(type.element, element), type.length)
                                            : element;
    }

    TypeId combined_type(const Pair& pair) {
        ir::Type image = types_[types_.innermost_element(content_of(pair.texture))];
        image.image.is_depth = pair.is_depth;
        const TypeId handle = types_.sampled_image(types_.image(image.scalar, image.image));
        const TypeId textures = with_dimensions(content_of(pair.texture), handle);
        return pair.sampler && pair.element.empty() ? with_dimensions(content_of(pair.sampler), textures) : textures;
    }

    void declare_combined(const Pair& pair) {
        std::string_view name = declared_name(module_, pair.texture);
        if (pair.sampler && !name.empty() && !declared_name(module_, pair.sampler).empty()) {
            name = diag::format_text(module_.arena, "{}_{}", name, declared_name(module_, pair.sampler));
        }
        const ir::Declaration* texture = module_.declaration(pair.texture);
        const bool is_decorated = texture != nullptr && is_global(pair.combined);
        module_.declare(pair.combined, name, is_decorated ? texture->decorations : std::span<const ir::Decoration>());
        module_[pair.combined].flags = module_[pair.texture].flags;
    }

    ValueId add_parameter(TypeId type, Span span) {
        const ir::BlockId body = module_[builder_.function].body;
        ValueId after = module_[body].first;
        while (module_[after].opcode == Native::Parameter) {
            after = module_[after].next;
        }
        const TypeId pointer = types_.pointer(spirv::StorageClass::UniformConstant, type);
        const ValueId parameter = module_.add(Native::Parameter, pointer, {}, span);
        module_.insert(parameter, body, after);
        return parameter;
    }

    ValueId combined_for(Pair pair) {
        const bool are_global = is_global(pair.texture) && is_global(pair.sampler);
        ArenaVector<Pair>& pairs = are_global ? globals_ : parameters_[builder_.function.index()];
        for (const Pair& known : are_global ? globals_by_texture_[pair.texture.index()] : pairs) {
            if (known.texture == pair.texture && known.sampler == pair.sampler && known.is_depth == pair.is_depth &&
                std::equal(known.element.begin(), known.element.end(), pair.element.begin(), pair.element.end())) {
                return known.combined;
            }
        }
        if (pairs.size() >= pair_limit && pair.sampler) {
            fail("the shader uses too many pairs");
        }
        const TypeId type = combined_type(pair);
        const Span span = module_.span(pair.texture);
        // The type may use any specialization constant that either half's does.
        const ValueId before = pair.sampler && depth_of(pair.sampler) != 0 ? ValueId() : pair.texture;
        pair.combined = are_global
                            ? add_global_variable(module_, spirv::StorageClass::UniformConstant, type, {}, span, before)
                            : add_parameter(type, span);
        declare_combined(pair);
        pairs.push_back(module_.arena, pair);
        if (are_global) {
            globals_by_texture_[pair.texture.index()].push_back(module_.arena, pair);
        }
        return pair.combined;
    }

    /// A pointer to the combined sampler, or to an array of them if a path stops at an array.
    ValueId pointer_to(const Path& texture, Path sampler, bool is_depth) {
        if (sampler.root && sampler.indices.size() < depth_of(sampler.root) && !texture.indices.empty()) {
            fail("a function is given an array of samplers with an element of an array of textures");
        }
        if (has_failed_) {
            return {};
        }
        const auto is_constant = [&](const ir::Operand& index) {
            return module_.is_constant(index.value());
        };
        Pair pair = {texture.root, sampler.root, is_depth};
        if (!is_global(texture.root) && sampler.root && is_global(sampler.root) &&
            sampler.indices.size() == depth_of(sampler.root) &&
            std::all_of(sampler.indices.begin(), sampler.indices.end(), is_constant)) {
            pair.element = sampler.indices.span();
            sampler.indices = {};
        }
        for (const ir::Operand& index : texture.indices) {
            sampler.indices.push_back(module_.arena, index);
        }
        return follow_steps(builder_, combined_for(pair), sampler.indices.span());
    }

    ValueId load_combined(ValueId pointer, ValueId original) {
        const ValueId handle = builder_.load(pointer);
        module_[handle].flags = module_[original].flags;
        return handle;
    }

    void rewrite_constructor(ValueId id) {
        const ir::Operands halves = module_[id].operands;
        const Path texture = path_to(halves[0].value());
        if (const ValueId pointer =
                pointer_to(texture, path_to(halves[1].value()), module_.type_of(id).image.is_depth)) {
            module_.replace(id, load_combined(pointer, id));
        }
    }

    /// Any sampler will do for a fetch or a query, so one that the texture already has saves a texture unit.
    Pair choose_pair(ValueId texture, bool may_be_depth) {
        for (const ArenaVector<Pair>& pairs :
             {globals_by_texture_[texture.index()], parameters_[builder_.function.index()]}) {
            for (const Pair& known : pairs) {
                if (known.texture == texture && (may_be_depth || !known.is_depth) &&
                    (!known.sampler || depth_of(known.sampler) == 0)) {
                    return known;
                }
            }
        }
        return {.texture = texture};
    }

    void rewrite_samplerless(ValueId id) {
        const ir::Instruction instruction = module_[id];
        const ValueId image = instruction.operands[0].value();
        if (module_[image].opcode == Op::Image) {
            return;
        }
        const Path texture = path_to(image);
        const bool is_fetch = instruction.opcode == Op::ImageFetch || instruction.opcode == Op::ImageSparseFetch;
        const Pair pair = choose_pair(texture.root, !is_fetch);
        if (const ValueId pointer = pointer_to(texture, {.root = pair.sampler}, pair.is_depth)) {
            const ValueId handle = load_combined(pointer, image);
            instruction.operands[0] = builder_.emit(Op::Image, module_.type_of(handle).element, {handle});
        }
    }

    /// What a half of a callee's pair is to the caller.
    Path path_at_call(ValueId half, ir::Operands call) {
        if (is_global(half)) {
            return {.root = half};
        }
        size_t position = 1;
        for (ValueId id = module_[half].previous; id; id = module_[id].previous) {
            ++position;
        }
        return path_to(call[position].value());
    }

    void rewrite_call(ValueId id) {
        const ir::Operands call = module_[id].operands;
        ArenaVector<ir::Operand> operands;
        for (const ir::Operand& operand : call) {
            if (!operand.is_value() || !holds_separate(operand.value())) {
                operands.push_back(module_.arena, operand);
            }
        }
        for (const Pair& pair : parameters_[call[0].word]) {
            const Path texture = path_at_call(pair.texture, call);
            Path sampler = path_at_call(pair.sampler, call);
            for (const ir::Operand& index : pair.element) {
                sampler.indices.push_back(module_.arena, index);
            }
            if (!sampler.root) {
                sampler.root = choose_pair(texture.root, false).sampler;
            }
            operands.push_back(module_.arena, pointer_to(texture, sampler, pair.is_depth));
        }
        if (!has_failed_) {
            module_[id].operands = operands.span();
        }
    }

    bool is_samplerless(const ir::Instruction& instruction) const {
        const Op op = instruction.opcode.as_spirv();
        const bool takes_image = op == Op::ImageFetch || op == Op::ImageSparseFetch ||
                                 (op >= Op::ImageQuerySizeLod && op <= Op::ImageQuerySamples);
        return takes_image && holds_separate(instruction.operands[0].value());
    }

    void rewrite_function(ir::FunctionId function) {
        builder_.function = function;
        const std::span<const ValueId> instructions = code_in_order(module_, function);
        for (const ValueId id : instructions) {
            build_before(builder_, id);
            if (module_[id].opcode == Op::SampledImage) {
                rewrite_constructor(id);
            } else if (module_[id].opcode == Native::Call) {
                rewrite_call(id);
            }
        }
        for (const ValueId id : instructions) {
            if (is_samplerless(module_[id])) {
                build_before(builder_, id);
                rewrite_samplerless(id);
            }
        }
    }

    void keep_if_unused(ValueId id) {
        if (!is_global(id) || types_[types_.innermost_element(content_of(id))].kind != TypeKind::Image) {
            return;
        }
        for (const Pair& pair : globals_) {
            if (pair.texture == id) {
                return;
            }
        }
        combined_for({.texture = id});
    }

    ir::Module& module_;
    ir::Types& types_;
    ir::Builder builder_;
    diag::Diagnostics& diagnostics_;
    ArenaVector<Pair> globals_;
    std::map<uint32_t, ArenaVector<Pair>> globals_by_texture_;
    std::span<ArenaVector<Pair>> parameters_;  ///< By function.
    bool has_failed_ = false;
};

}  // namespace

void combine_samplers(ir::Module& module, diag::Diagnostics& diagnostics) {
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == Native::Variable && is_separate(module.types[innermost_content(module, id)])) {
            Combination(module, diagnostics).run();
            return;
        }
    }
}

}  // namespace sheen::passes
