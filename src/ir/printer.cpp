#include "ir/printer.h"

#include <charconv>
#include <vector>

#include "base/fixed_text.h"
#include "ir/module.h"
#include "spirv/grammar/grammar.h"

namespace sheen::ir {
namespace {

constexpr size_t indent_width = 2;

constexpr FixedText<7> scalar_names[scalar_kind_count] = {"bool", "i8",  "u8",   "i16", "u16", "i32", "u32",
                                                          "i64",  "u64", "bf16", "f16", "f32", "f64"};

std::string_view spell(ScalarKind kind) {
    return scalar_names[static_cast<unsigned>(kind)].view();
}

class Printer {
public:
    Printer(const Module& module, std::string& text)
        : module_(module), text_(text), numbers_(module.value_count()), struct_numbers_(module.types.size()) {}

    void print() {
        for (uint32_t index = 0; index < module_.types.size(); ++index) {
            if (module_.types[TypeId(index)].kind == TypeKind::Struct) {
                print_struct(TypeId(index));
            }
        }
        print_block(module_.globals, 0);
        for (const EntryPoint& entry_point : module_.entry_points) {
            print_entry_point(entry_point);
        }
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            print_function(FunctionId(index));
        }
    }

private:
    template <typename Number>
    void print_number(Number number, int base = 10) {
        char digits[32];
        if constexpr (std::is_floating_point_v<Number>) {
            text_.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
        } else {
            text_.append(digits, std::to_chars(digits, digits + sizeof digits, number, base).ptr);
        }
    }

    template <typename Enum>
    void print_enumerant(spirv::OperandKind kind, Enum value) {
        if (const spirv::EnumerantInfo* known = spirv::find_enumerant(kind, static_cast<uint32_t>(value))) {
            text_ += known->name.view();
        } else {
            print_number(static_cast<uint32_t>(value));
        }
    }

    void print_struct(TypeId id) {
        const Struct& structure = *module_.types[id].structure;
        struct_numbers_[id.index()] = ++struct_count_;
        constexpr char roles[][14] = {"struct ", "block ", "buffer block "};
        text_ += roles[static_cast<unsigned>(structure.role)];
        print_type(id);
        text_ += '\n';
        for (const Member& member : structure.members) {
            text_.append(indent_width, ' ');
            text_ += member.declaration.name;
            text_ += ": ";
            print_type(member.type);
            if (member.offset) {
                text_ += " at ";
                print_number(*member.offset);
            }
            if (member.matrix_stride != 0) {
                text_ += member.is_row_major ? " row stride " : " column stride ";
                print_number(member.matrix_stride);
            }
            print_decorations(member.declaration.decorations);
            text_ += '\n';
        }
    }

    void print_type(TypeId id) {
        const Type& type = module_.types[id];
        switch (type.kind) {
            case TypeKind::Void:
                text_ += "void";
                break;
            case TypeKind::Scalar:
                text_ += spell(type.scalar);
                break;
            case TypeKind::Vector:
            case TypeKind::Matrix:
                print_type(type.element);
                text_ += 'x';
                print_number(type.count);
                break;
            case TypeKind::Array:
                print_array(type);
                break;
            case TypeKind::Struct:
                text_ += type.structure->name;
                text_ += '.';
                print_number(struct_numbers_[id.index()]);
                break;
            case TypeKind::Inline:
                text_ += "inline.";
                print_number(id.index());
                break;
            case TypeKind::Pointer:
                print_enumerant(spirv::OperandKind::StorageClass, type.storage);
                text_ += '&';
                print_type(type.element);
                break;
            case TypeKind::Image:
                print_image(type);
                break;
            case TypeKind::SampledImage:
                text_ += "sampled ";
                print_type(type.element);
                break;
            case TypeKind::AccelerationStructure:
                text_ += "acceleration_structure";
                break;
            case TypeKind::RayQuery:
                text_ += "ray_query";
                break;
            case TypeKind::CooperativeMatrix:
                text_ += "cooperative ";
                print_type(type.element);
                break;
            case TypeKind::TensorAddressing:
                text_ += name_of(module_[type.length].opcode);
                break;
            case TypeKind::Sampler:
                text_ += "sampler";
                break;
        }
    }

    void print_array(const Type& type) {
        text_ += '[';
        print_type(type.element);
        if (type.length) {
            text_ += "; ";
            print_value(type.length);
        }
        if (type.stride != 0) {
            text_ += " stride ";
            print_number(type.stride);
        }
        text_ += ']';
    }

    void print_image(const Type& type) {
        text_ += type.image.is_storage ? "image(" : "texture(";
        text_ += spell(type.scalar);
        text_ += ' ';
        print_enumerant(spirv::OperandKind::Dim, type.image.dimension);
        text_ += type.image.is_depth ? " depth" : "";
        text_ += type.image.is_external ? " external" : "";
        text_ += type.image.is_arrayed ? " arrayed" : "";
        text_ += type.image.is_multisampled ? " multisampled" : "";
        if (type.image.format != spirv::ImageFormat::Unknown) {
            text_ += ' ';
            print_enumerant(spirv::OperandKind::ImageFormat, type.image.format);
        }
        text_ += ')';
    }

    void print_decorations(std::span<const Decoration> decorations) {
        for (const Decoration& decoration : decorations) {
            text_ += " @";
            if (decoration.kind == spirv::Decoration::BuiltIn) {
                print_enumerant(spirv::OperandKind::BuiltIn, *decoration.value);
                continue;
            }
            print_enumerant(spirv::OperandKind::Decoration, decoration.kind);
            if (decoration.value) {
                text_ += '=';
                print_number(*decoration.value);
            }
        }
    }

    void print_flags(Flags flags) {
        text_ += flags.has(Flag::Relaxed) ? " relaxed" : "";
        text_ += flags.has(Flag::Precise) ? " precise" : "";
        text_ += flags.has(Flag::Flatten) ? " flatten" : "";
        text_ += flags.has(Flag::DontFlatten) ? " dont-flatten" : "";
        text_ += flags.has(Flag::NonUniform) ? " non-uniform" : "";
        text_ += flags.has(Flag::Restrict) ? " restrict" : "";
        text_ += flags.has(Flag::Out) ? " out" : "";
    }

    void print_scalar(ScalarKind kind, Scalar value) {
        if (kind == ScalarKind::Bool) {
            text_ += value.as_bool() ? "true" : "false";
        } else if (kind == ScalarKind::Float32) {
            print_number(std::bit_cast<float>(static_cast<uint32_t>(value.bits)));
            text_ += 'f';
        } else if (kind == ScalarKind::Float64) {
            print_number(std::bit_cast<double>(value.bits));
            text_ += "lf";
        } else if (is_float(kind)) {
            text_ += "0x";
            print_number(value.bits, 16);
        } else if (is_signed_integer(kind)) {
            print_number(value.as_signed());
        } else {
            print_number(value.bits);
            text_ += 'u';
        }
    }

    /// Values are numbered as they are met, so that the text does not depend on the order in which they were made.
    void print_label(ValueId id) {
        uint32_t& number = numbers_[id.index()];
        if (number == 0) {
            number = ++value_count_;
        }
        text_ += '%';
        const Declaration* declaration = module_.declaration(id);
        if (declaration != nullptr && !declaration->name.empty()) {
            text_ += declaration->name;
            text_ += '.';
        }
        print_number(number);
    }

    void print_value(ValueId id) {
        const Instruction& instruction = module_[id];
        if (instruction.opcode == Native::Constant) {
            print_scalar(module_.type_of(id).scalar, module_.scalar(id));
        } else if (instruction.opcode == Native::ConstantComposite) {
            print_composite(id);
        } else {
            print_label(id);
        }
    }

    /// An array or a struct is spelled out only once: its parts may be shared, and the whole exponentially large.
    void print_composite(ValueId id) {
        if (module_.type_of(id).is_aggregate()) {
            const bool is_known = numbers_[id.index()] != 0;
            print_label(id);
            if (is_known) {
                return;
            }
        }
        const char* separator = "(";
        for (const Operand& part : module_[id].operands) {
            text_ += separator;
            print_value(part.value());
            separator = ", ";
        }
        text_ += ')';
    }

    void print_function_name(FunctionId id) {
        text_ += module_[id].name;
        text_ += '.';
        print_number(id.index());
    }

    void print_operands(Operands operands, size_t depth) {
        const char* separator = " ";
        for (const Operand& operand : operands) {
            if (operand.kind == OperandKind::Block) {
                text_ += " {\n";
                print_block(operand.block(), depth + 1);
                text_.append(indent_width * depth, ' ');
                text_ += '}';
                separator = " ";
                continue;
            }
            text_ += separator;
            separator = ", ";
            if (operand.is_value()) {
                print_value(operand.value());
            } else if (operand.kind == OperandKind::Type) {
                print_type(TypeId(operand.word));
            } else if (operand.kind == OperandKind::Function) {
                print_function_name(operand.function());
            } else if (operand.kind == OperandKind::Text) {
                text_ += '"';
                text_ += module_.texts[operand.word];
                text_ += '"';
            } else {
                text_ += '#';
                print_number(operand.word);
            }
        }
    }

    void print_instruction(ValueId id, size_t depth) {
        const Instruction& instruction = module_[id];
        Operands operands = instruction.operands;
        text_.append(indent_width * depth, ' ');
        if (instruction.type) {
            print_label(id);
            text_ += ": ";
            print_type(instruction.type);
            text_ += " = ";
        } else if (effects_of(instruction.opcode).has(Effect::Region)) {
            print_label(id);
            text_ += " = ";
        }
        text_ += name_of(instruction.opcode);
        if (instruction.opcode == Native::PerColumn) {
            text_ += ' ';
            text_ += name_of(static_cast<spirv::Op>(operands[0].word));
            operands = operands.subspan(1);
        }
        print_operands(operands, depth);
        print_flags(instruction.flags);
        if (const Declaration* declaration = module_.declaration(id)) {
            print_decorations(declaration->decorations);
        }
        text_ += '\n';
    }

    void print_block(BlockId block, size_t depth) {
        for (const ValueId id : InstructionsOf(module_, block)) {
            print_instruction(id, depth);
        }
    }

    void print_entry_point(const EntryPoint& entry_point) {
        text_ += "entry ";
        print_enumerant(spirv::OperandKind::ExecutionModel, entry_point.model);
        text_ += ' ';
        print_function_name(entry_point.function);
        for (const ExecutionMode& mode : entry_point.modes) {
            text_ += " @";
            print_enumerant(spirv::OperandKind::ExecutionMode, mode.mode);
            print_operands(mode.operands, 0);
        }
        text_ += '\n';
    }

    void print_function(FunctionId id) {
        const Function& function = module_[id];
        text_ += "\nfunction ";
        print_function_name(id);
        text_ += ": ";
        print_type(function.result);
        print_flags(function.flags);
        text_ += '\n';
        print_block(function.variables, 1);
        print_block(function.body, 1);
    }

    const Module& module_;
    std::string& text_;
    std::vector<uint32_t> numbers_;
    std::vector<uint32_t> struct_numbers_;
    uint32_t value_count_ = 0;
    uint32_t struct_count_ = 0;
};

}  // namespace

void print(const Module& module, std::string& text) {
    Printer(module, text).print();
}

}  // namespace sheen::ir
