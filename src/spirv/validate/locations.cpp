// The locations of a stage's inputs and outputs (Vulkan, "Location and Component Assignment").

#include <algorithm>
#include <array>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/queries.h"

namespace sheen::spirv::validate {
namespace {

/// Far more than any device has. Locations from here on are not compared.
constexpr uint32_t location_limit = 4096;

/// What a type takes: `repeats` leaves in a row, each of which starts a new location.
struct Footprint {
    uint32_t repeats = 1;
    uint32_t components = 0;  ///< Of a leaf, counted in 32 bits. A matrix or a struct takes whole locations.
    bool is_assignable = true;
    bool holds_address = false;
    bool has_member_locations = false;

    uint32_t locations() const {
        return std::min(repeats * ((components + 3) / 4), location_limit);
    }
};

uint32_t capped(uint64_t count) {
    return static_cast<uint32_t>(std::min<uint64_t>(count, location_limit));
}

/// The locations that are compared with each other. Each vertex stream after the first has a space after these.
enum class Space : uint8_t { Inputs, PatchInputs, Outputs, PatchOutputs, SecondColors };

constexpr uint32_t last_stream = 31;
constexpr size_t space_count = static_cast<size_t>(Space::SecondColors) + 1 + last_stream;

/// The components that are taken in one location. Entries of earlier entry points count as empty.
struct Slot {
    uint32_t entry_number = 0;
    uint8_t components = 0;
};

bool has_locations(ExecutionModel model) {
    return model == ExecutionModel::Vertex || model == ExecutionModel::TessellationControl ||
           model == ExecutionModel::TessellationEvaluation || model == ExecutionModel::Geometry ||
           model == ExecutionModel::Fragment;
}

class LocationCheck {
public:
    explicit LocationCheck(Validator& validator)
        : validator_(validator), annotations_(validator.annotations), footprints_(validator), checked_for_(validator) {
        for (const Instruction& instruction : validator.declarations()) {
            if (is_type_declaration(instruction.op) || instruction.op == Op::TypeForwardPointer) {
                footprints_[instruction.word(1)] = measure(validator.type(instruction.word(1)));
            } else if (is_variable(instruction.op) && is_input_or_output(variable_storage(instruction))) {
                check_contents(instruction);
            }
        }
    }

    void check(const EntryPointView& entry) {
        model_ = entry.model;
        ++entry_number_;
        for (const ResultId id : entry.interface_ids) {
            const Instruction& variable = validator_.definition(id);
            if (is_variable(variable.op) && is_input_or_output(variable_storage(variable)) &&
                checked_for_[id] != entry_number_) {
                checked_for_[id] = entry_number_;
                check_variable(variable);
            }
        }
    }

private:
    Footprint measure(const TypeFacts& type) const {
        const uint32_t words = type.width == 64 ? 2 : 1;
        if (type.is_scalar_or_vector(Number::Integer) || type.is_scalar_or_vector(Number::Float)) {
            return {.components = capped(uint64_t{type.count} * words)};
        }
        if (type.op == Op::TypeVectorIdEXT) {
            return {.components = capped(validator_.constant_value(type.declaration->word(3)).value_or(1)) * words};
        }
        if (type.op == Op::TypeMatrix) {
            return {.components = 4 * capped(uint64_t{type.count} * footprints_[type.element].locations())};
        }
        if (type.is_array()) {
            Footprint whole = footprints_[type.element];
            whole.has_member_locations = whole.has_member_locations && !validator_.type(type.element).is_array();
            whole.repeats = capped(uint64_t{whole.repeats} * capped(fixed_length(validator_, type).value_or(1)));
            return whole;
        }
        if (type.op != Op::TypeStruct) {
            const bool is_address = type.is_pointer() && type.storage == StorageClass::PhysicalStorageBuffer;
            return {.components = 2, .is_assignable = is_address, .holds_address = is_address};
        }
        return measure_struct(type);
    }

    Footprint measure_struct(const TypeFacts& type) const {
        Footprint whole;
        for (const AppliedDecoration& applied : annotations_.all(type.id)) {
            whole.has_member_locations = whole.has_member_locations || applied.decoration == Decoration::Location;
        }
        for (const ResultId member : type.members()) {
            const Footprint& part = footprints_[member];
            whole.components = 4 * capped(whole.components / 4 + part.locations());
            whole.is_assignable = whole.is_assignable && part.is_assignable;
            whole.holds_address = whole.holds_address || part.holds_address;
            whole.has_member_locations = whole.has_member_locations || part.has_member_locations;
        }
        return whole;
    }

    void check_contents(const Instruction& variable) {
        const EnumSet<Holds> holds = stored_type(validator_, variable).holds;
        if (holds.has(Holds::BFloat16)) {
            validator_.fail(variable, Vuid{"StandaloneSpirv-OpTypeFloat-10370"},
                            "an input or output cannot hold bfloat16");
        }
        if (holds.has(Holds::Float8)) {
            validator_.fail(variable, Vuid{"StandaloneSpirv-OpTypeFloat-10823"},
                            "an input or output cannot hold 8-bit floats");
        }
        if (footprints_[stored_type(validator_, variable).id].holds_address) {
            validator_.fail(
                variable, Vuid{"StandaloneSpirv-Input-09557"},
                "an input or output cannot hold a PhysicalStorageBuffer pointer; pass the address as integers");
        }
    }

    /// Whether the variable's outer array counts vertices, and so takes no locations.
    bool is_per_vertex(const Instruction& variable, bool is_patch) const {
        const bool is_input = variable_storage(variable) == StorageClass::Input;
        switch (model_) {
            case ExecutionModel::TessellationControl:
                return !is_patch;
            case ExecutionModel::TessellationEvaluation:
                return is_input && !is_patch;
            case ExecutionModel::Geometry:
                return is_input;
            default:
                return annotations_.has(variable.result, Decoration::PerVertexKHR);
        }
    }

    Space space_of(const Instruction& variable, bool is_patch) const {
        if (variable_storage(variable) == StorageClass::Input) {
            return is_patch ? Space::PatchInputs : Space::Inputs;
        }
        const AppliedDecoration* index = annotations_.find(variable.result, Decoration::Index);
        if (index != nullptr && index->parameter() == 1) {
            return Space::SecondColors;
        }
        return is_patch ? Space::PatchOutputs : Space::Outputs;
    }

    void check_variable(const Instruction& variable) {
        if (annotations_.has(variable.result, Decoration::BuiltIn)) {
            return;
        }
        const bool is_patch = annotations_.has(variable.result, Decoration::Patch);
        const TypeFacts& whole = stored_type(validator_, variable);
        const TypeFacts& type = is_per_vertex(variable, is_patch) ? without_outer_array(validator_, whole) : whole;
        const bool is_block = annotations_.has(type.id, Decoration::Block);
        variable_ = &variable;
        space_ = space_of(variable, is_patch);
        if (model_ != ExecutionModel::Fragment && annotations_.has(variable.result, Decoration::Index)) {
            fail({}, "{} cannot have an Index, which is only for the outputs of fragment shaders");
        }
        if (has_built_in_members(validator_, type)) {
            if (!is_block) {
                fail("StandaloneSpirv-Location-04919",
                     "{} holds a struct of built-ins, which must be decorated with Block");
            }
        } else if (annotations_.has(variable.result, Decoration::Location)) {
            assign(variable.result, no_member, type.id);
        } else if (is_block) {
            assign_members(type);
        } else {
            fail(type.op == Op::TypeStruct ? "StandaloneSpirv-Location-04917" : "StandaloneSpirv-Location-04916",
                 "{} is neither a built-in nor a block, so it needs a Location");
        }
    }

    /// The format's first argument is the variable.
    template <typename... Arguments>
    bool fail(std::string_view vuid, const char* format, const Arguments&... arguments) {
        return validator_.fail(*variable_, Vuid{vuid}, format, validator_.name(variable_->result), arguments...);
    }

    void assign_members(const TypeFacts& block) {
        for (uint32_t member = 0; member < block.members().size(); ++member) {
            if (!annotations_.has(block.id, Decoration::Location, member)) {
                fail("StandaloneSpirv-Location-04919", "the block {} has no Location, so its member {} needs one",
                     member);
                return;
            }
            if (!assign(block.id, member, block.members()[member])) {
                return;
            }
        }
    }

    /// Returns false for a stream that no device has, whose locations are not compared.
    bool choose_stream(ResultId target, uint32_t member) {
        const AppliedDecoration* stream = annotations_.find(target, Decoration::Stream, member);
        if (stream == nullptr) {
            stream = annotations_.find(variable_->result, Decoration::Stream);
        }
        stream_ = stream != nullptr && space_ == Space::Outputs ? stream->parameter() : 0;
        return stream_ <= last_stream;
    }

    /// Of an array of arrays of scalars or vectors, other validators compare only the start of each inner array.
    uint32_t leaves_per_comparison(const TypeFacts& type) const {
        const bool has_small_leaves = !type.holds.has_any({Holds::Matrix, Holds::Struct});
        return type.is_array() && has_small_leaves ? std::max(footprints_[type.element].repeats, 1U) : 1;
    }

    /// Takes the components that the decorations of a variable or a member ask for.
    bool assign(ResultId target, uint32_t member, ResultId type) {
        const Footprint& footprint = footprints_[type];
        if (!footprint.is_assignable) {
            return fail({}, "{} has a Location, so it can hold only numbers, and composites of them");
        }
        if (footprint.has_member_locations) {
            return fail("StandaloneSpirv-Location-04918",
                        "{} gives a struct a Location, so the members of that struct cannot have their own");
        }
        if (!choose_stream(target, member)) {
            return true;
        }
        const uint64_t location = annotations_.find(target, Decoration::Location, member)->parameter();
        const AppliedDecoration* component = annotations_.find(target, Decoration::Component, member);
        const uint64_t first = 4 * location + (component != nullptr ? component->parameter() : 0);
        const uint64_t leaf_step = uint64_t{footprint.components + 3} / 4 * 4;
        const uint64_t step = leaf_step * leaves_per_comparison(validator_.type(type));
        constexpr uint64_t limit = uint64_t{4} * location_limit;
        for (uint64_t start = first; start < std::min(first + leaf_step * footprint.repeats, limit); start += step) {
            for (uint64_t place = start; place < std::min(start + footprint.components, limit); ++place) {
                if (!take(static_cast<uint32_t>(place / 4), static_cast<uint32_t>(place % 4))) {
                    return false;
                }
            }
        }
        return true;
    }

    bool take(uint32_t location, uint32_t component) {
        ArenaVector<Slot>& slots = spaces_[static_cast<size_t>(stream_ == 0 ? space_ : Space::SecondColors) + stream_];
        while (slots.size() <= location) {
            slots.push_back(validator_.arena, {});
        }
        Slot& slot = slots[location];
        const uint32_t taken = slot.entry_number == entry_number_ ? slot.components : 0;
        if (((taken >> component) & 1U) != 0) {
            const bool is_input = variable_storage(*variable_) == StorageClass::Input;
            return fail(is_input ? "StandaloneSpirv-OpEntryPoint-08721" : "StandaloneSpirv-OpEntryPoint-08722",
                        "{} needs component {} of location {}, which another {} has taken", component, location,
                        is_input ? "input" : "output");
        }
        slot = {entry_number_, static_cast<uint8_t>(taken | (1U << component))};
        return true;
    }

    Validator& validator_;
    const Annotations& annotations_;
    GlobalTable<Footprint> footprints_;
    GlobalTable<uint32_t> checked_for_;
    std::array<ArenaVector<Slot>, space_count> spaces_;
    uint32_t entry_number_ = 0;
    ExecutionModel model_ = {};
    const Instruction* variable_ = nullptr;
    Space space_ = Space::Inputs;
    uint32_t stream_ = 0;
};

}  // namespace

void check_locations(Validator& validator) {
    if (!validator.is_vulkan()) {
        return;
    }
    LocationCheck locations(validator);
    for (const EntryPointView& entry : validator.outline.entry_points()) {
        if (has_locations(entry.model)) {
            locations.check(entry);
        }
    }
}

}  // namespace sheen::spirv::validate
