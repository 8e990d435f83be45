#include "spirv/validate/images.h"

// SPV_QCOM_image_processing and SPV_QCOM_image_processing2: decorations set images and samplers aside for these
// instructions.

namespace sheen::spirv::validate {
namespace {

/// The words of an `OpSampledImage`.
enum class Part : uint8_t { Image = 3, Sampler = 4 };

/// The pointer through which a part of an image or a sampled image was loaded. Zero if it came some other way.
ResultId loaded_from(const Validator& validator, ResultId value, Part part) {
    const Instruction* source = &validator.definition(value);
    if (source->op == Op::SampledImage) {
        source = &validator.definition(source->word(static_cast<size_t>(part)));
    }
    return source->op == Op::Load ? source->word(3) : 0;
}

bool require_decoration(Validator& validator, const Instruction& instruction, size_t word, Decoration decoration) {
    const Part part = decoration == Decoration::BlockMatchSamplerQCOM ? Part::Sampler : Part::Image;
    const ResultId value = instruction.word(word);
    return validator.annotations.has(loaded_from(validator, value, part), decoration) ||
           validator.fail(instruction, "the {} of {} must be loaded from a variable with the decoration {}",
                          part == Part::Image ? "image" : "sampler", validator.name(value), spell(decoration));
}

bool require_on_both(Validator& validator, const Instruction& instruction, Decoration decoration) {
    constexpr size_t target_word = 3;
    constexpr size_t reference_word = 5;
    return require_decoration(validator, instruction, target_word, decoration) &&
           require_decoration(validator, instruction, reference_word, decoration);
}

}  // namespace

bool is_image_processing(Op op) {
    return (op >= Op::ImageSampleWeightedQCOM && op <= Op::ImageBlockMatchSADQCOM) ||
           (op >= Op::ImageBlockMatchWindowSSDQCOM && op <= Op::ImageBlockMatchGatherSADQCOM);
}

bool check_image_processing(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::ImageBoxFilterQCOM:
            return true;
        case Op::ImageSampleWeightedQCOM:
            return require_decoration(validator, instruction, 5, Decoration::WeightTextureQCOM);
        case Op::ImageBlockMatchWindowSSDQCOM:
        case Op::ImageBlockMatchWindowSADQCOM:
            return require_on_both(validator, instruction, Decoration::BlockMatchTextureQCOM) &&
                   require_on_both(validator, instruction, Decoration::BlockMatchSamplerQCOM);
        default:
            return require_on_both(validator, instruction, Decoration::BlockMatchTextureQCOM);
    }
}

bool check_not_for_processing(Validator& validator, const Instruction& instruction) {
    if (!validator.has(Capability::TextureSampleWeightedQCOM) && !validator.has(Capability::TextureBlockMatchQCOM) &&
        !validator.has(Capability::TextureBlockMatch2QCOM)) {
        return true;
    }
    const ResultId value = instruction.word(instruction.op == Op::ImageWrite ? 1 : 3);
    for (const Part part : {Part::Image, Part::Sampler}) {
        const ResultId variable = loaded_from(validator, value, part);
        for (const Decoration decoration :
             {Decoration::WeightTextureQCOM, Decoration::BlockMatchTextureQCOM, Decoration::BlockMatchSamplerQCOM}) {
            if (validator.annotations.has(variable, decoration)) {
                return validator.fail(instruction, "{} has the decoration {}, so {} cannot use it",
                                      validator.name(variable), spell(decoration), spell(instruction.op));
            }
        }
    }
    return true;
}

}  // namespace sheen::spirv::validate
