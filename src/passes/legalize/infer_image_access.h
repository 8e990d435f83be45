#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Decorates each storage image, global or parameter, that is never written as NonWritable, and each that is only
/// written as NonReadable. One that has either already keeps that.
void infer_image_access(ir::Module& module);

/// Gives each parameter the memory qualifiers of its images, which SPIR-V lets a call drop.
void pass_on_image_qualifiers(ir::Module& module);

}  // namespace sheen::passes
