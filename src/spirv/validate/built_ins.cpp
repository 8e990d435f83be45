// Vulkan's rules on the type, the storage class and the stages of each built-in.

#include "spirv/validate/built_in_table.h"
#include "spirv/validate/queries.h"

namespace sheen::spirv::validate {
namespace {

/// How a variable or a constant is used; for a struct, how all variables that hold it are.
struct Usage {
    ModelSet as_input;
    ModelSet as_output;
    bool is_input = false;
    bool is_output = false;
    std::optional<StorageClass> other_storage = std::nullopt;

    void add(StorageClass storage, ModelSet models) {
        if (storage == StorageClass::Input) {
            is_input = true;
            as_input |= models;
        } else if (storage == StorageClass::Output) {
            is_output = true;
            as_output |= models;
        } else {
            other_storage = storage;
        }
    }

    ModelSet models() const {
        return as_input | as_output;
    }
};

std::string_view list_models(Arena& arena, ModelSet models) {
    std::string_view list;
    while (!models.empty()) {
        const Model model = models.first();
        models.remove(model);
        const std::string_view separator = models.empty() ? " or " : ", ";
        list = list.empty() ? spell(model) : diag::format_text(arena, "{}{}{}", list, separator, spell(model));
    }
    return list;
}

/// Checks one `BuiltIn` decoration against its row of the table.
class BuiltInCheck {
public:
    BuiltInCheck(Validator& validator, const Instruction& target, const AppliedDecoration& applied,
                 const BuiltInRule& rule, const Usage& usage)
        : validator_(validator), target_(target), applied_(applied), rule_(rule), usage_(usage) {}

    void run() {
        check_type();
        if (check_storage() && check_stages()) {
            check_capabilities();
            check_patch();
        }
    }

private:
    bool is_member() const {
        return applied_.member != no_member;
    }

    std::string_view name() const {
        return spell_built_in(rule_.built_in);
    }

    template <typename... Arguments>
    bool fail(uint16_t number, const char* format, const Arguments&... arguments) {
        const Vuid vuid = built_in_vuid(validator_.arena, rule_.built_in, number);
        return validator_.fail(*applied_.source, vuid, format, name(), arguments...);
    }

    const TypeFacts& declared_type() const {
        if (is_member()) {
            return validator_.type(target_.word(size_t{2} + applied_.member));
        }
        return is_variable(target_.op) ? stored_type(validator_, target_) : validator_.type(target_.type);
    }

    bool may_be_arrayed() const {
        if (is_member()) {
            return false;
        }
        if (rule_.form == BuiltInForm::PerVertex) {
            return !usage_.models().has_any({Model::Vertex, Model::Fragment});
        }
        return rule_.form == BuiltInForm::PerPrimitive &&
               (validator_.has(Capability::MeshShadingEXT) ||
                validator_.annotations.has(target_.result, Decoration::PerPrimitiveEXT));
    }

    void check_type() {
        // The right type of these depends on the stage, and mesh shaders have rules of their own.
        const bool has_no_stage = rule_.form == BuiltInForm::PerVertex && usage_.models().empty();
        const bool is_for_mesh = rule_.form == BuiltInForm::PerPrimitive &&
                                 validator_.has(Capability::MeshShadingEXT) &&
                                 (usage_.models() - ModelSet{Model::Mesh}).empty();
        const TypeFacts& type = declared_type();
        if (has_no_stage || is_for_mesh || has_shape(validator_, type, rule_.shape)) {
            return;
        }
        if (may_be_arrayed() && has_shape(validator_, without_outer_array(validator_, type), rule_.shape)) {
            return;
        }
        fail(rule_.vuids.type, "the built-in {} must be {}, not {}", describe_shape(validator_.arena, rule_.shape),
             validator_.describe(type.id));
    }

    bool check_storage() {
        const char* format = "the built-in {} must be in {} storage, not in {}";
        const std::string_view sole = rule_.inputs.empty() ? "Output" : "Input";
        if (usage_.other_storage) {
            const bool has_both = !rule_.inputs.empty() && !rule_.outputs.empty();
            return fail(rule_.vuids.other_storage, format, has_both ? "Input or Output" : sole,
                        spell(*usage_.other_storage));
        }
        if (usage_.is_input && rule_.inputs.empty()) {
            return fail(rule_.vuids.not_an_input, format, sole, "Input");
        }
        if (usage_.is_output && rule_.outputs.empty()) {
            return fail(rule_.vuids.not_an_output, format, sole, "Output");
        }
        return true;
    }

    bool check_stages() {
        const ModelSet allowed = rule_.inputs | rule_.outputs;
        if (const ModelSet wrong = usage_.models() - allowed; !wrong.empty()) {
            if (allowed.has(Model::Kernel)) {
                return fail(rule_.vuids.stage, "the built-in {} cannot be used in the {} execution model",
                            spell(wrong.first()));
            }
            return fail(rule_.vuids.stage, "the built-in {} is for the {} execution model, but is used in {}",
                        list_models(validator_.arena, allowed), spell(wrong.first()));
        }
        const char* format = "the built-in {} of the {} execution model must be in {} storage";
        if (const ModelSet wrong = usage_.as_input - rule_.inputs; !wrong.empty()) {
            return fail(rule_.vuids.not_an_input, format, spell(wrong.first()), "Output");
        }
        if (const ModelSet wrong = usage_.as_output - rule_.outputs; !wrong.empty()) {
            return fail(rule_.vuids.not_an_output, format, spell(wrong.first()), "Input");
        }
        return true;
    }

    void check_layer_capability(Capability own, uint16_t number) {
        const ModelSet early = usage_.as_output & ModelSet{Model::Vertex, Model::TessellationEvaluation};
        if (!early.empty() && !validator_.has(own) && !validator_.has(Capability::ShaderViewportIndexLayerEXT)) {
            fail(number,
                 "the built-in {} needs the capability {} or ShaderViewportIndexLayerEXT in the {} execution model",
                 spell(own), spell(early.first()));
        }
    }

    void check_capabilities() {
        if (rule_.built_in == BuiltIn::Layer) {
            check_layer_capability(Capability::ShaderLayer, 4273);
        } else if (rule_.built_in == BuiltIn::ViewportIndex) {
            check_layer_capability(Capability::ShaderViewportIndex, 4405);
        } else if (rule_.built_in == BuiltIn::PrimitiveId && usage_.as_input.has(Model::Fragment)) {
            if (!validator_.has(Capability::Geometry) && !validator_.has(Capability::Tessellation) &&
                !validator_.has(Capability::MeshShadingEXT) && !validator_.has(Capability::MeshShadingNV)) {
                validator_.fail(*applied_.source, Vuid{"PrimitiveId-Fragment-04333"},
                                "a fragment shader that uses PrimitiveId needs the capability Geometry, Tessellation, "
                                "MeshShadingEXT or MeshShadingNV");
            }
        }
    }

    void check_patch() {
        const bool is_level = rule_.built_in == BuiltIn::TessLevelInner || rule_.built_in == BuiltIn::TessLevelOuter;
        if (is_level && !validator_.annotations.has(target_.result, Decoration::Patch, applied_.member)) {
            validator_.fail(*applied_.source, Vuid{"StandaloneSpirv-TessLevelInner-10880"},
                            "the built-in {} must also be decorated with Patch", name());
        }
    }

    Validator& validator_;
    const Instruction& target_;
    const AppliedDecoration& applied_;
    const BuiltInRule& rule_;
    const Usage& usage_;
};

bool is_heap(BuiltIn built_in) {
    return built_in == BuiltIn::SamplerHeapEXT || built_in == BuiltIn::ResourceHeapEXT;
}

bool may_be_member(BuiltIn built_in) {
    if (const BuiltInRule* rule = find_built_in_rule(built_in)) {
        return rule->form != BuiltInForm::NeverMember;
    }
    return !is_heap(built_in);
}

void check_built_ins_on(Validator& validator, const Instruction& target, const Usage& usage) {
    for (const AppliedDecoration& applied : validator.annotations.all(target.result)) {
        if (applied.decoration != Decoration::BuiltIn) {
            continue;
        }
        const auto built_in = static_cast<BuiltIn>(applied.parameter());
        if (applied.member != no_member && !may_be_member(built_in)) {
            validator.fail(*applied.source, "the built-in {} cannot be a member of a struct", spell_built_in(built_in));
        } else if (is_heap(built_in) && usage.other_storage != StorageClass::UniformConstant) {
            const uint16_t number = built_in == BuiltIn::SamplerHeapEXT ? 11239 : 11241;
            validator.fail(*applied.source, built_in_vuid(validator.arena, built_in, number),
                           "the built-in {} must be in UniformConstant storage", spell_built_in(built_in));
        } else if (built_in == BuiltIn::VertexId) {
            validator.fail(*applied.source, Vuid{"StandaloneSpirv-BuiltIn-04668"},
                           "Vulkan has no built-in VertexId; use VertexIndex");
        } else if (const BuiltInRule* rule = find_built_in_rule(built_in)) {
            BuiltInCheck(validator, target, applied, *rule, usage).run();
        }
    }
}

bool holds_fragment_depth(const Validator& validator, ResultId id) {
    for (const AppliedDecoration& applied : validator.annotations.all(id)) {
        if (applied.decoration == Decoration::BuiltIn &&
            static_cast<BuiltIn>(applied.parameter()) == BuiltIn::FragDepth) {
            return true;
        }
    }
    return false;
}

/// `variables` are the outputs that hold FragDepth.
void check_depth_is_replaced(Validator& validator, std::span<const ResultId> variables) {
    Outline& outline = validator.outline;
    const std::span<bool> uses_depth = validator.arena.make_array<bool>(outline.functions().size());
    for (const ResultId variable : variables) {
        for (const Use& use : validator.uses(variable)) {
            if (const FunctionView* function = outline.function_around(*use.user)) {
                uses_depth[function->index] = true;
            }
        }
    }
    outline.begin_walk();
    for (const EntryPointView& entry : outline.entry_points()) {
        if (entry.model != ExecutionModel::Fragment || entry.find_mode(ExecutionMode::DepthReplacing) != nullptr) {
            continue;
        }
        for (const FunctionView* function : outline.extend_walk(entry.function)) {
            if (uses_depth[function->index]) {
                validator.fail(*entry.declaration, Vuid{"FragDepth-FragDepth-04216"},
                               "an entry point that uses FragDepth needs the execution mode DepthReplacing");
            }
        }
    }
}

void check_variable(Validator& validator, const Instruction& variable, const GlobalTable<Usage>& blocks,
                    ArenaVector<ResultId>& depths) {
    const TypeFacts& block = validator.without_arrays(stored_type(validator, variable).id);
    const bool is_block = has_built_in_members(validator, block);
    if (!is_block && !validator.annotations.has(variable.result, Decoration::BuiltIn)) {
        return;
    }
    Usage usage;
    usage.add(variable_storage(variable), models_using(validator, variable.result));
    check_built_ins_on(validator, variable, usage);
    if (is_block) {
        blocks[block.id].add(variable_storage(variable), usage.models());
    }
    if (usage.as_output.has(Model::Fragment) &&
        holds_fragment_depth(validator, is_block ? block.id : variable.result)) {
        depths.push_back(validator.arena, variable.result);
    }
}

}  // namespace

void check_built_ins(Validator& validator) {
    if (!validator.is_vulkan()) {
        return;
    }
    const GlobalTable<Usage> blocks(validator);
    ArenaVector<ResultId> depths;
    for (const Instruction& instruction : validator.module.instructions()) {
        if (is_variable(instruction.op)) {
            check_variable(validator, instruction, blocks, depths);
        } else if (instruction.op == Op::TypePointer) {
            blocks[validator.without_arrays(instruction.word(3)).id].add(instruction.word_as<StorageClass>(2), {});
        }
    }
    if (!depths.empty()) {
        check_depth_is_replaced(validator, depths.span());
    }
    for (const Instruction& instruction : validator.declarations()) {
        if (instruction.op == Op::TypeStruct) {
            check_built_ins_on(validator, instruction, blocks[instruction.result]);
        } else if (instruction.type != 0 && !is_variable(instruction.op) &&
                   validator.annotations.has(instruction.result, Decoration::BuiltIn)) {
            check_built_ins_on(validator, instruction, {.as_input = models_using(validator, instruction.result)});
        }
    }
}

}  // namespace sheen::spirv::validate
