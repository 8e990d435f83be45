#include "write/spirv/debug.h"

#include <algorithm>

#include "write/spirv/debug_records.h"
#include "write/spirv/source_files.h"

namespace sheen::write {
namespace {

using spirv::Op;
using DebugFlags = spirv::ShaderDebugInfo100Flags;
using Place = SourceFiles::Place;

DebugRecords::BasicTypes basic_types(ir::Module& module) {
    return {module.types.void_type(), module.types.numeric(ScalarKind::Bool), module.types.numeric(ScalarKind::Uint32)};
}

/// Knows which line is in force. A line, like a scope, lasts to the end of its block.
class LineState {
public:
    /// Whether `place` has to be stated.
    bool moves_to(const Place& place, uint32_t label) {
        const bool is_same = label == label_ && place.file == place_.file && place.line == place_.line;
        if (place.line == 0 || is_same) {
            return false;
        }
        place_ = place;
        label_ = label;
        return true;
    }

private:
    Place place_;
    uint32_t label_ = 0;
};

/// `-g`: OpSource with the text, and OpLine.
class LineWriter final : public DebugWriter {
public:
    LineWriter(Output& output, const diag::Sources& sources) : output_(output), files_(output, sources) {}

    void mark(ir::ValueId instruction, uint32_t label) override {
        const Place place = files_.find(output_.module.span(instruction).begin);
        if (line_.moves_to(place, label)) {
            const uint32_t file = files_.string_id(files_.files()[place.file].name);
            output_.memory.code.emit(Op::Line, file, place.line, place.column);
        }
    }

    void finish() override {
        files_.write_sources();
    }

private:
    Output& output_;
    SourceFiles files_;
    LineState line_;
};

/// `-gVS`: NonSemantic.Shader.DebugInfo.100.
class ShaderDebugWriter final : public DebugWriter {
public:
    ShaderDebugWriter(Output& output, const diag::Sources& sources, const DebugRecords::BasicTypes& basic)
        : output_(output),
          module_(output.module),
          code_(output.memory.code),
          files_(output, sources),
          records_(output, files_, basic),
          scope_ids_(module_.debug.scopes.size()),
          empty_expression_(records_.add_global(DebugOp::DebugExpression, {})) {}

    void begin_function(ir::FunctionId function) override {
        // A function that a pass has added is no part of the source, and a debugger steps over it.
        if (!is_from_source(function)) {
            scope_ = {};
            return;
        }
        const ir::FunctionDebugInfo& info = module_.debug.functions[function.index()];
        const uint32_t described = describe_function(function, info);
        scope_ids_[info.scope.index()] = described;
        scope_ = info.scope;
        scope_label_ = 0;
        records_.add(code_, DebugOp::DebugScope, {described});
        records_.add(code_, DebugOp::DebugFunctionDefinition,
                     {described, output_.memory.function_ids[function.index()]});
        for (uint32_t index = 0; index < info.parameters.size(); ++index) {
            // An atomic counter in an array has no pointer yet.
            if (output_.memory.value_ids[info.parameters[index].index()] != 0) {
                declare_local(info.parameters[index], index + 1);
            }
        }
    }

    void mark(ir::ValueId instruction, uint32_t label) override {
        if (!scope_) {
            return;
        }
        const ir::ScopeId scope = scope_of(instruction);
        if (scope != scope_ || label != scope_label_) {
            scope_ = scope;
            scope_label_ = label;
            records_.add(code_, DebugOp::DebugScope, {scope_id(scope)});
        }
        const Place place = files_.find(module_.span(instruction).begin);
        if (line_.moves_to(place, label)) {
            const uint32_t line = records_.number(place.line);
            const uint32_t column = records_.number(place.column);
            records_.add(code_, DebugOp::DebugLine, {records_.source(place.file), line, line, column, column});
        }
    }

    void declare(ir::ValueId variable) override {
        if (scope_) {
            declare_local(variable, {});
        }
    }

    void finish() override {
        for (const ir::ValueId id : ir::InstructionsOf(module_, module_.globals)) {
            if (module_[id].opcode == ir::Native::Variable && module_.declaration(id) != nullptr) {
                describe_global(id);
            }
        }
        for (const ir::EntryPoint& entry_point : module_.entry_points) {
            // Where the entry point is one that was added, the source's is the first function.
            const uint32_t index = is_from_source(entry_point.function) ? entry_point.function.index() : 0;
            const ir::ScopeId scope = module_.debug.functions[index].scope;
            records_.add_global(DebugOp::DebugEntryPoint, {scope_id(scope), records_.compilation_unit(),
                                                           records_.text("sheen"), records_.text("")});
        }
    }

private:
    /// The three operands that say where something is declared.
    struct Where {
        uint32_t source;
        uint32_t line;
        uint32_t column;
    };

    bool is_from_source(ir::FunctionId function) const {
        return function.index() < module_.debug.functions.size() && module_.debug.functions[function.index()].scope;
    }

    Where where(Span span) {
        const Place place = files_.find(span.begin);
        return {records_.source(place.file), records_.number(place.line), records_.number(place.column)};
    }

    ir::ScopeId scope_of(ir::ValueId instruction) const {
        const std::vector<ir::ScopeRun>& runs = module_.debug.runs;
        const auto after = std::partition_point(runs.begin(), runs.end(), [instruction](const ir::ScopeRun& run) {
            return run.first.index() <= instruction.index();
        });
        return after != runs.begin() && (after - 1)->scope ? (after - 1)->scope : scope_;
    }

    uint32_t scope_id(ir::ScopeId id) {
        if (scope_ids_[id.index()] == 0) {
            const ir::Scope& scope = module_.debug.scopes[id.index()];
            const uint32_t parent = scope_id(scope.parent);
            const Where at = where(scope.span);
            scope_ids_[id.index()] =
                records_.add_global(DebugOp::DebugLexicalBlock, {at.source, at.line, at.column, parent});
        }
        return scope_ids_[id.index()];
    }

    /// A pointer to a variable, as opposed to a value that is an address in a buffer.
    bool is_variable_pointer(ir::ValueId value) const {
        const ir::Type& type = module_.type_of(value);
        return type.kind == ir::TypeKind::Pointer && type.storage != spirv::StorageClass::PhysicalStorageBuffer;
    }

    uint32_t content_type(ir::ValueId value) {
        return records_.type(is_variable_pointer(value) ? module_.type_of(value).element : module_[value].type);
    }

    uint32_t name_of(ir::ValueId value) {
        const ir::Declaration* declaration = module_.declaration(value);
        return records_.text(declaration != nullptr ? declaration->name : "");
    }

    uint32_t describe_function(ir::FunctionId id, const ir::FunctionDebugInfo& info) {
        const ir::Function& function = module_[id];
        const uint32_t flags = records_.number(DebugFlags::FlagIsPublic);
        std::vector<uint32_t> signature = {flags, records_.type(function.result)};
        for (const ir::ValueId parameter : info.parameters) {
            signature.push_back(content_type(parameter));
        }
        const uint32_t type = records_.add(output_.memory.globals, DebugOp::DebugTypeFunction, signature);
        const uint32_t name = records_.text(function.name);
        const Where at = where(module_.debug.scopes[info.scope.index()].span);
        return records_.add_global(DebugOp::DebugFunction, {name, type, at.source, at.line, at.column,
                                                            records_.compilation_unit(), name, flags, at.line});
    }

    void declare_local(ir::ValueId value, OptionalNumber argument) {
        const Where at = where(module_.span(value));
        std::vector<uint32_t> operands = {
            name_of(value),
            content_type(value),
            at.source,
            at.line,
            at.column,
            scope_id(scope_),
            records_.number(DebugFlags::FlagIsLocal),
        };
        if (argument) {
            operands.push_back(records_.number(*argument));
        }
        const uint32_t local = records_.add(output_.memory.globals, DebugOp::DebugLocalVariable, operands);
        const DebugOp op = is_variable_pointer(value) ? DebugOp::DebugDeclare : DebugOp::DebugValue;
        records_.add(code_, op, {local, id_of(output_, value), empty_expression_});
    }

    void describe_global(ir::ValueId variable) {
        const uint32_t name = name_of(variable);
        const Where at = where(module_.span(variable));
        records_.add_global(DebugOp::DebugGlobalVariable,
                            {name, content_type(variable), at.source, at.line, at.column, records_.compilation_unit(),
                             name, id_of(output_, variable), records_.number(DebugFlags::FlagIsDefinition)});
    }

    Output& output_;
    const ir::Module& module_;
    Section& code_;
    SourceFiles files_;
    DebugRecords records_;
    std::vector<uint32_t> scope_ids_;
    uint32_t empty_expression_;
    ir::ScopeId scope_;
    uint32_t scope_label_ = 0;
    LineState line_;
};

}  // namespace

void DebugWriter::prepare(ir::Module& module) {
    basic_types(module);
}

std::unique_ptr<DebugWriter> DebugWriter::make(Output& output, ir::Module& module, const SpirvOptions& options) {
    switch (options.debug) {
        case DebugLevel::Lines:
            return std::make_unique<LineWriter>(output, *options.sources);
        case DebugLevel::Variables:
            return std::make_unique<ShaderDebugWriter>(output, *options.sources, basic_types(module));
        default:
            return nullptr;
    }
}

}  // namespace sheen::write
