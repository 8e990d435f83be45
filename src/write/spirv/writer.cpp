#include "write/spirv/writer.h"

#include <algorithm>

#include "ir/builder.h"
#include "ir/verifier.h"
#include "passes/legalize/expand_aggregates.h"
#include "passes/legalize/expand_components.h"
#include "passes/legalize/legalize_jumps.h"
#include "passes/legalize/localize_sampled_images.h"
#include "passes/legalize/resolve_aliases.h"
#include "spirv/binary/module_view.h"
#include "write/spirv/debug.h"
#include "write/spirv/inline_spirv.h"
#include "write/spirv/narrow_types.h"
#include "write/spirv/output.h"

namespace sheen::write {
namespace {

using spirv::Op;
using spirv::OperandKind;

constexpr diag::Error spirv_limit{"spirv-limit", "this needs {} {}, and SPIR-V allows {}"};

constexpr uint32_t unregistered_generator = 0;
constexpr Limit id_bound = {4'194'303, "ids"};

void legalize(ir::Module& module, const SpirvOptions& options, Arena& scratch) {
    passes::expand_components(module);
    passes::expand_aggregates(module, options.version >= 0x10400);
    if (!options.is_as_lowered) {
        scratch.reset();
        passes::resolve_aliases(module);
        passes::legalize_jumps(module, scratch);
    }
    if (module.may_have({Op::SampledImage})) {
        passes::localize_sampled_images(module, scratch);
    }
    ir::assert_valid(module);
}

void reset(Output& output) {
    SpirvMemory& memory = output.memory;
    for (Section* section :
         {&memory.preamble, &memory.strings, &memory.names, &memory.decorations, &memory.globals, &memory.code}) {
        section->clear();
    }
    memory.requirements.reset(output.version);
    memory.signatures.clear();
    memory.imports.clear();
    memory.type_ids.assign(output.module.types.size(), 0);
    memory.value_ids.assign(output.module.value_count(), 0);
    memory.function_ids.resize(output.module.function_count());
    for (uint32_t& id : memory.function_ids) {
        id = output.new_id();
    }
}

/// These come first, so that where an instruction takes any of several capabilities, it finds the stage's.
void add_stated_requirements(Output& output) {
    Requirements& requirements = output.memory.requirements;
    for (const std::string_view extension : output.module.extensions) {
        requirements.add_extension(extension);
        if (extension == "SPV_KHR_storage_buffer_storage_class" || extension == "SPV_KHR_variable_pointers") {
            output.has_storage_buffer_extension = true;
        }
    }
    if (output.module.source.is_lifted) {
        requirements.declare_all(output.module.capabilities);
    }
    requirements.add(spirv::Capability::Shader);
    requirements.add_for(OperandKind::MemoryModel, output.module.memory_model);
    for (const ir::EntryPoint& entry_point : output.module.entry_points) {
        requirements.add_for(OperandKind::ExecutionModel, entry_point.model);
        for (const ir::ExecutionMode& mode : entry_point.modes) {
            if (!mode.is_inline) {
                requirements.add_for(OperandKind::ExecutionMode, mode.mode);
            }
        }
    }
    for (const spirv::Capability capability : output.module.capabilities) {
        requirements.add(capability);
    }
}

void write_entry_point(Output& output, const ir::EntryPoint& entry_point) {
    Section& preamble = output.memory.preamble;
    preamble.begin(Op::EntryPoint);
    preamble.add(entry_point.model);
    preamble.add(output.memory.function_ids[entry_point.function.index()]);
    preamble.add_text(entry_point.name);
    for (const ir::ValueId variable : entry_point.variables) {
        const spirv::StorageClass storage = output.module.type_of(variable).storage;
        // Before SPIR-V 1.4, the interface is only the inputs and the outputs.
        if (output.version >= 0x10400 || storage == spirv::StorageClass::Input ||
            storage == spirv::StorageClass::Output) {
            preamble.add(id_of(output, variable));
        }
    }
    output.check(instruction_words, preamble.end());
}

void write_modes(Output& output, const ir::EntryPoint& entry_point) {
    Section& preamble = output.memory.preamble;
    for (const ir::ExecutionMode& mode : entry_point.modes) {
        const bool takes_ids = !mode.operands.empty() && mode.operands[0].kind != ir::OperandKind::Literal;
        preamble.begin(takes_ids ? Op::ExecutionModeId : Op::ExecutionMode);
        preamble.add(output.memory.function_ids[entry_point.function.index()]);
        preamble.add(mode.mode);
        for (const ir::Operand& operand : mode.operands) {
            preamble.add(word_of(output, operand));
        }
        output.check(instruction_words, preamble.end());
    }
}

/// Nothing is written for a set that has no id.
void write_import(Section& preamble, uint32_t id, std::string_view name) {
    if (id != 0) {
        preamble.begin(Op::ExtInstImport);
        preamble.add(id);
        preamble.add_text(name);
        preamble.end();
    }
}

/// Inline SPIR-V cannot name an addressing model, but it asks for the capability.
bool has_physical_pointers(const Output& output) {
    const std::vector<spirv::Capability>& stated = output.module.capabilities;
    return output.has_references ||
           std::find(stated.begin(), stated.end(), spirv::Capability::PhysicalStorageBufferAddresses) != stated.end();
}

void write_texts(Section& section, Op op, std::span<const std::string_view> texts) {
    for (const std::string_view text : texts) {
        section.begin(op);
        section.add_text(text);
        section.end();
    }
}

void write_source(Output& output) {
    const ir::Source& source = output.module.source;
    Section& strings = output.memory.strings;
    if (!output.has_written_source && !source.file.empty()) {
        const uint32_t file = write_string(output, source.file);
        strings.emit(Op::Source, source.language, source.version, file);
    } else if (!output.has_written_source && (!source.is_lifted || source.language != spirv::SourceLanguage::Unknown)) {
        strings.emit(Op::Source, source.language, source.version);
    }
    write_texts(strings, Op::SourceExtension, source.extensions);
    if (output.version >= 0x10100) {
        write_texts(output.memory.names, Op::ModuleProcessed, source.processes);
    }
}

void write_preamble(Output& output) {
    Section& preamble = output.memory.preamble;
    output.memory.requirements.write(preamble);
    write_import(preamble, output.glsl_set, "GLSL.std.450");
    write_import(preamble, output.debug_set, "NonSemantic.Shader.DebugInfo.100");
    for (const Import& set : output.memory.imports) {
        write_import(preamble, set.id, set.name);
    }
    const spirv::AddressingModel addressing = has_physical_pointers(output)
                                                  ? spirv::AddressingModel::PhysicalStorageBuffer64
                                                  : spirv::AddressingModel::Logical;
    preamble.emit(Op::MemoryModel, addressing, output.module.memory_model);
    for (const ir::EntryPoint& entry_point : output.module.entry_points) {
        write_entry_point(output, entry_point);
    }
    // Modes belong to the function, which entry points may share.
    std::vector<bool> has_modes(output.module.function_count());
    for (const ir::EntryPoint& entry_point : output.module.entry_points) {
        if (!has_modes[entry_point.function.index()]) {
            has_modes[entry_point.function.index()] = true;
            write_modes(output, entry_point);
        }
    }
    write_source(output);
}

void join_sections(const Output& output, std::vector<uint32_t>& words) {
    const SpirvMemory& memory = output.memory;
    const uint32_t header[] = {spirv::magic_number, output.version, unregistered_generator, output.bound, 0};
    const std::span<const uint32_t> parts[] = {header,
                                               memory.preamble.words(),
                                               memory.strings.words(),
                                               memory.names.words(),
                                               memory.decorations.words(),
                                               memory.globals.words(),
                                               memory.code.words()};
    size_t size = 0;
    for (const std::span<const uint32_t> part : parts) {
        size += part.size();
    }
    words.reserve(size);
    for (const std::span<const uint32_t> part : parts) {
        words.insert(words.end(), part.begin(), part.end());
    }
}

}  // namespace

void Output::report(const Limit& limit, size_t count) {
    if (!has_failed) {
        diagnostics.report(spirv_limit, span, count, limit.what, limit.most);
        has_failed = true;
    }
}

SpirvWriter::SpirvWriter() : memory_(std::make_unique<SpirvMemory>()) {}

SpirvWriter::~SpirvWriter() = default;

void SpirvWriter::write(ir::Module& module, const SpirvOptions& options, diag::Diagnostics& diagnostics,
                        std::vector<uint32_t>& words) {
    legalize(module, options, memory_->scratch);
    if (options.debug != DebugLevel::None) {
        DebugWriter::prepare(module);
    }
    Output output = {module, options.version, diagnostics, *memory_, ir::Builder(module).int_constant(0)};
    output.saves_blocks = !options.is_as_lowered;
    output.debug_root = options.debug_root;
    reset(output);
    add_stated_requirements(output);
    write_decoration_constants(output);
    write_globals(output);
    const std::unique_ptr<DebugWriter> debug = DebugWriter::make(output, module, options);
    output.debug = debug.get();
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        write_function(output, ir::FunctionId(index));
    }
    write_inline_decorations(output);
    output.span = {};
    if (debug != nullptr) {
        debug->finish();
    }
    add_narrow_requirements(output);
    write_preamble(output);
    output.check(id_bound, output.bound);
    words.clear();
    if (!output.has_failed) {
        join_sections(output, words);
    }
}

uint32_t SpirvWriter::spirv_id_of(ir::ValueId variable) const {
    return memory_->value_ids[variable.index()];
}

}  // namespace sheen::write
