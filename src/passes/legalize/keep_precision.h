#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// In ESSL an operation has the highest precision of its operands, and a literal has none (ESSL 3.20, section 4.7.3).
/// Where that would make `mediump` of an operation that is not `Flag::Relaxed`, one operand is copied by a CopyObject,
/// which stands for a `highp` variable. Copies of constants lead their function, so loops keep their form.
///
/// Values that only pass on a relaxed one become relaxed, so that a temporary can be declared from its flags.
/// `has_short_integers` says that a `mediump float` holds every `mediump int`, as in ESSL 1.00.
void keep_precision(ir::Module& module, Arena& scratch, bool has_short_integers);

/// Gives `Flag::Relaxed` to each comparison of floats that has no `highp` operand. The operands tell that only until
/// the optimiser has looked through variables.
void mark_relaxed_comparisons(ir::Module& module);

}  // namespace sheen::passes
